package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// pageGame is what the page's script draws. The script knows no rules and no
// notation, so every board and sentence is spelt out here.
type pageGame struct {
	Label     string         `json:"-"`
	Title     string         `json:"title"`
	Facts     string         `json:"facts"`
	Error     string         `json:"error,omitempty"`
	Comments  []string       `json:"comments"`
	Notes     []note         `json:"notes"`
	Players   []pagePlayer   `json:"players"`
	Positions []pagePosition `json:"positions"`
	Plies     []pagePly      `json:"plies"`
}

type pagePlayer struct {
	Side     string `json:"side"`
	Name     string `json:"name"`
	Accuracy string `json:"accuracy"`
	Counts   []int  `json:"counts"`
}

type pagePosition struct {
	// Cells holds ".", "x" or "o" for each square, and Owners the same or "=" for each board.
	Cells    string       `json:"cells"`
	Owners   string       `json:"owners"`
	Shut     game.Mask    `json:"shut"`
	ToMove   string       `json:"toMove"`
	Result   string       `json:"result"`
	Words    string       `json:"words"`
	ScoreOfX float64      `json:"scoreOfX"`
	Choices  []pageChoice `json:"choices"`
}

type pageChoice struct {
	Square   int    `json:"square"`
	Name     string `json:"name"`
	Result   string `json:"result"`
	Label    string `json:"label"`
	Words    string `json:"words"`
	Line     []int  `json:"line"`
	LineText string `json:"lineText"`
}

type pagePly struct {
	Number   int      `json:"number"`
	Side     string   `json:"side"`
	Square   int      `json:"square"`
	Title    string   `json:"title"`
	Mark     string   `json:"mark"`
	Kind     string   `json:"kind"`
	Verdict  string   `json:"verdict"`
	Best     string   `json:"best,omitempty"`
	Comments []string `json:"comments"`
}

func newPageGame(g *Game, number int) pageGame {
	label := fmt.Sprintf("%d. %s", number, g.title())
	if g.Err != nil {
		return pageGame{Label: label + " (cannot be read)", Title: g.title(), Facts: g.place(), Error: g.Err.Error()}
	}
	s := newStory(g)
	page := pageGame{
		Label:    label + " (" + s.ending() + ")",
		Title:    g.title(),
		Facts:    strings.Join(s.facts(), " · "),
		Comments: append([]string{}, usersComments(g.Comments)...),
		Notes:    append([]note{}, s.notes()...),
		Plies:    make([]pagePly, len(g.Plies)),
	}
	for _, warning := range g.Warnings {
		page.Notes = append(page.Notes, note{Text: "Warning: " + warning + "."})
	}
	for _, side := range sides {
		player := pagePlayer{Side: side.String(), Name: g.player(side), Accuracy: s.accuracy(side)}
		for _, mark := range marks {
			player.Counts = append(player.Counts, g.Review.Count(side, mark))
		}
		page.Players = append(page.Players, player)
	}
	for i := range s.positions {
		page.Positions = append(page.Positions, s.pagePosition(i))
	}
	for i := range page.Plies {
		page.Plies[i] = s.pagePly(i)
	}
	return page
}

func square(m game.Move) int { return 9*m.Board() + m.Cell() }

func (s story) pagePosition(i int) pagePosition {
	p, finding := s.positions[i], s.Review.Finding(i)
	position := pagePosition{
		Owners:   spell(p.Won(game.X), p.Won(game.O), p.Tied()),
		Shut:     p.Shut(),
		ToMove:   p.ToMove().String(),
		Result:   finding.Result().String(),
		Words:    render.Verdict(p, finding.Value),
		ScoreOfX: math.Round(1000*s.scoreOfX(i)) / 1000,
		Choices:  []pageChoice{},
	}
	for board := range 9 {
		position.Cells += spell(p.Marks(game.X, board), p.Marks(game.O, board), 0)
	}
	for _, move := range finding.Moves {
		// The page stars the first choice, and of equal moves the one played is the best.
		if i < len(s.Plies) && move.Move == s.Review.Plies[i].Best.Move {
			position.Choices = slices.Insert(position.Choices, 0, s.pageChoice(i, move))
		} else {
			position.Choices = append(position.Choices, s.pageChoice(i, move))
		}
	}
	return position
}

func spell(x, o, tied game.Mask) string {
	text := []byte(".........")
	for i := range text {
		switch {
		case x.Has(i):
			text[i] = 'x'
		case o.Has(i):
			text[i] = 'o'
		case tied.Has(i):
			text[i] = '='
		}
	}
	return string(text)
}

func (s story) pageChoice(i int, move solver.MoveValue) pageChoice {
	choice := pageChoice{
		Square:   square(move.Move),
		Name:     s.moveName(i, move.Move),
		Result:   move.Result().String(),
		Label:    valueLabel(move.Value),
		Words:    render.Verdict(s.positions[i], move.Value),
		LineText: s.line(i, move.Line),
	}
	for _, m := range shortened(move.Line) {
		choice.Line = append(choice.Line, square(m))
	}
	return choice
}

// valueLabel is short enough for a cell of the board.
func valueLabel(v solver.Value) string {
	halfProved := map[solver.Result]string{solver.NoWin: "≤D", solver.NoLoss: "≥D"}[v.Result()]
	return cmp.Or(halfProved, render.ProvedLetters(v.Bounds), fmt.Sprintf("~%d", render.Percent(v.Expected)))
}

func (s story) pagePly(i int) pagePly {
	ply := &s.Review.Plies[i]
	page := pagePly{
		Number:   (i+int(s.Start.ToMove()))/2 + 1,
		Side:     ply.Side.String(),
		Square:   square(ply.Played.Move),
		Title:    render.SideName(ply.Side) + " plays " + s.moveName(i, ply.Played.Move),
		Mark:     string(ply.Mark),
		Kind:     ply.Mark.Name(),
		Verdict:  judgement(ply) + ".\n" + s.standing(i) + ".",
		Comments: append([]string{}, usersComments(s.Plies[i].Comments)...),
	}
	if ply.Best.Move != ply.Played.Move {
		page.Best = fmt.Sprintf("Best was %s (%s).", s.moveName(i, ply.Best.Move), render.ValueWords(ply.Best.Value))
	}
	return page
}

// standing says how the game stands after a move. An estimate is the move's own,
// on which its mark rests; a proved length is counted from the board as shown.
func (s story) standing(i int) string {
	if after := s.Review.Finding(i + 1); after.Result().Settled() {
		return render.Verdict(s.positions[i+1], after.Value)
	}
	return render.Verdict(s.positions[i], s.Review.Plies[i].Played.Value)
}
