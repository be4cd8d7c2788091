package render

import (
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	reportWidth = 80
	// After more moves than this the verdict has scrolled away, and is repeated.
	screenfulOfMoves = 18
	// fieldIndent lines up the values of a report's fields.
	fieldIndent = "           "
)

// Report writes answers about a position for a person.
type Report struct {
	// Notation is the one in which moves are shown.
	Notation notation.Notation
	// Played holds the move that led to the position, or none.
	Played []game.Move
	Style  Style
	// Top, if not 0, is the most rows of moves to show.
	Top int
}

// LegalMoves returns the board and its legal moves.
func (r Report) LegalMoves(p game.Position) string {
	text := r.Heading(p, nil)
	if p.Status() != game.Ongoing {
		return text + "\nNo legal moves: the game is over.\n"
	}
	var words []string
	for _, move := range p.Moves() {
		words = append(words, r.Notation.FormatMove(p, move))
	}
	lines := fill(words, separator(words), reportWidth)
	return text + "\n" + Plural(len(words), "legal move", "legal moves") + ":\n" + strings.Join(lines, "\n") + "\n"
}

// Analysis returns the board, the verdict, the line, and every move with its value.
func (r Report) Analysis(a *solver.Analysis) string {
	p := a.Position
	text := r.Heading(p, FirstOf(a.Line))
	if p.Status() != game.Ongoing {
		return text
	}
	text += "\n" + field("Verdict", r.Style.Bold(Verdict(p, a.Value)))
	if len(a.Line) > 0 {
		words := r.lineWords(p, a.Line)
		text += field("Best move", r.Style.Bold(words[0]))
		text += field("Line", strings.Join(fill(words, separator(words), reportWidth-len(fieldIndent)), "\n"+fieldIndent))
	}
	if plies, ok := PliesAtLeast(a.Bounds); ok && !a.Result().Settled() {
		text += field("Proved", NoWinWithin("either side", plies-1))
	}
	table, rows := r.moveTable(a)
	text += field("Search", effort(a)) + table
	if rows > screenfulOfMoves && len(a.Line) > 0 {
		text += fmt.Sprintf("\n%s. Best move: %s\n", r.Style.Bold(Verdict(p, a.Value)), r.Notation.FormatMove(p, a.Line[0]))
	}
	return text
}

// Progress returns one line for a search that is under way.
func (r Report) Progress(a *solver.Analysis) string {
	text := fmt.Sprintf("%s  %s", effort(a), ValueWords(a.Value))
	if words := r.lineWords(a.Position, a.Line); len(words) > 0 {
		text += "  " + strings.Join(words, separator(words))
	}
	return text
}

// Heading returns the board with the best move marked, and whose turn it is.
func (r Report) Heading(p game.Position, best []game.Move) string {
	return Board(p, Highlights{Best: best, Played: r.Played}, r.Style) +
		fmt.Sprintf("%s, %s rules\n", Turn(p), p.Rules()) + r.Style.Dim(notation.FormatPosition(p)) + "\n"
}

func field(name, value string) string { return fmt.Sprintf("%-*s%s\n", len(fieldIndent), name, value) }

func effort(a *solver.Analysis) string {
	switch {
	case a.BookNodes > 0:
		return fmt.Sprintf("from the book, about %s nodes; --time searches afresh", Count(a.BookNodes))
	case a.Nodes > 0:
		return fmt.Sprintf("depth %d, %s nodes, %s", a.Depth, Count(a.Nodes), Duration(a.Time))
	case a.Result().Settled():
		return "already known"
	}
	return fmt.Sprintf("depth %d, already known", a.Depth)
}

// Alternatives names moves that could each be played in the position.
func (r Report) Alternatives(p game.Position, moves []game.Move) string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = r.Notation.FormatMove(p, move)
	}
	return strings.Join(names, separator(names))
}

// ShortLine returns as much of a line as fits the width.
func (r Report) ShortLine(p game.Position, line []game.Move, width int) string {
	return shorten(r.lineWords(p, line), width)
}

func (r Report) lineWords(p game.Position, line []game.Move) []string {
	words := make([]string, len(line))
	for i, move := range line {
		words[i] = r.Notation.FormatMove(p, move)
		p.Play(move)
	}
	return words
}

// separator keeps apart moves that have a space inside them.
func separator(words []string) string {
	if len(words) > 0 && strings.Contains(words[0], " ") {
		return ", "
	}
	return " "
}

func shorten(words []string, width int) string {
	const more = " ..."
	if lines := fill(words, separator(words), width); len(lines) == 1 {
		return lines[0]
	}
	return fill(words, separator(words), width-len(more))[0] + more
}
