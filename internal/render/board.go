package render

import (
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Highlights names the cells that stand out on a board. Each holds one move or none.
type Highlights struct {
	// Best is a move that is yet to be played.
	Best []game.Move
	// Played is the move that led to the position, or one about to be played.
	Played []game.Move
}

// FirstOf returns the first move of a line, if it has one, for Highlights.
func FirstOf(line []game.Move) []game.Move { return line[:min(len(line), 1)] }

// Board draws a position in lines of text. It reads without colour: each small
// board has its number and its owner or "play" in its top edge, legal cells are
// "+", the best move is "[*]" and the move played is in round brackets.
func Board(p game.Position, highlights Highlights, style Style) string {
	var text strings.Builder
	for band := range 3 {
		corners := [2][3]string{{"┌", "┬", "┐"}, {"├", "┼", "┤"}}[min(band, 1)]
		for column := range 3 {
			text.WriteString(style.Dim(corners[min(column, 1)]) + boardEdge(&p, 3*band+column, style))
		}
		text.WriteString(style.Dim(corners[2]) + "\n")
		for row := range 3 {
			for column := range 9 {
				if column%3 == 0 {
					text.WriteString(style.Dim("│") + " ")
				}
				text.WriteString(cellText(&p, game.NewMove(3*band+column/3, 3*row+column%3), highlights, style))
				if column%3 == 2 {
					text.WriteString(" ")
				}
			}
			text.WriteString(style.Dim("│") + "\n")
		}
	}
	edge := strings.Repeat("─", edgeWidth)
	return text.String() + style.Dim("└"+edge+"┴"+edge+"┴"+edge+"┘") + "\n"
}

const edgeWidth = 11

func boardEdge(p *game.Position, board int, style Style) string {
	label, paint := "", style.Bold
	if side, won := owner(p, board); won {
		label, paint = SideName(side)+" won", func(text string) string { return style.Side(side, text) }
	} else if p.Tied().Has(board) {
		label = "tied"
	} else if p.Forced() == board {
		label, paint = "play", style.Good
	}
	number := " " + string(rune('1'+board)) + " "
	if label == "" {
		return style.Dim("─" + number + strings.Repeat("─", edgeWidth-4))
	}
	return style.Dim("─"+number) + paint(label) + " " + style.Dim(strings.Repeat("─", edgeWidth-5-len(label)))
}

func cellText(p *game.Position, cell game.Move, highlights Highlights, style Style) string {
	legal := isLegal(p, cell)
	side, marked := markAt(p, cell)
	text := style.Dim("·")
	switch winner, won := owner(p, cell.Board()); {
	case marked && won && winner != side:
		text = style.Dim(side.String())
	case marked && won:
		text = style.Side(side, SideName(side))
	case marked:
		text = style.Side(side, side.String())
	case slices.Contains(highlights.Best, cell):
		return style.paint("1;7;32", "[*]")
	case legal:
		text = style.Good("+")
	}
	if slices.Contains(highlights.Played, cell) {
		return style.Bold("(") + text + style.Bold(")")
	}
	return " " + text + " "
}

func isLegal(p *game.Position, cell game.Move) bool {
	return p.Playable().Has(cell.Board()) && p.Empty(cell.Board()).Has(cell.Cell())
}

func markAt(p *game.Position, cell game.Move) (game.Side, bool) {
	if p.Marks(game.O, cell.Board()).Has(cell.Cell()) {
		return game.O, true
	}
	return game.X, p.Marks(game.X, cell.Board()).Has(cell.Cell())
}

func owner(p *game.Position, board int) (game.Side, bool) {
	if p.Won(game.O).Has(board) {
		return game.O, true
	}
	return game.X, p.Won(game.X).Has(board)
}

// Turn says whose move it is and where, such as "X to move in board 5", or how the game ended.
func Turn(p game.Position) string {
	switch {
	case p.Status() != game.Ongoing:
		return Outcome(p.Status())
	case p.Forced() == game.Free:
		return SideName(p.ToMove()) + " to move in any open board"
	}
	return SideName(p.ToMove()) + " to move in board " + string(rune('1'+p.Forced()))
}
