package view

import (
	"cmp"
	"fmt"
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Analysis is what is known of a position. Every length in it counts from that position.
type Analysis struct {
	Standing Standing `json:"standing"`
	// Choices holds the legal moves, best first.
	Choices []Choice `json:"choices"`
	Depth   int      `json:"depth"`
	// Book says that the estimates are the opening book's.
	Book bool `json:"book,omitempty"`
	// Proofs grows with all that is proved, so that of two analyses the page can keep the better.
	Proofs int `json:"proofs"`
}

// Standing is the value of a position, told from the view of the side that is ahead.
type Standing struct {
	// Side is empty for a proved draw.
	Side     string  `json:"side"`
	Result   string  `json:"result"`
	Label    string  `json:"label"`
	Words    string  `json:"words"`
	ScoreOfX float64 `json:"scoreOfX"`
}

// Choice is the value of a move, for the side that makes it.
type Choice struct {
	Result  string `json:"result"`
	Label   string `json:"label"`
	Words   string `json:"words"`
	Percent int    `json:"percent"`
	// Line starts with the move.
	Line []Step `json:"line"`
	// Verdict judges the move, where a player may be asked to find one.
	Verdict *Verdict `json:"verdict,omitempty"`
}

// NewAnalysis spells out the value of a position and those of its moves.
func NewAnalysis(p game.Position, value solver.Value, moves []solver.MoveValue, depth int) Analysis {
	a := Analysis{Standing: newStanding(p, value), Choices: make([]Choice, len(moves)), Depth: depth, Proofs: proofs(value.Bounds)}
	for i, move := range moves {
		a.Choices[i] = NewChoice(p, move)
		a.Proofs += proofs(move.Bounds)
	}
	return a
}

// NewChoice spells out the value of a move.
func NewChoice(p game.Position, move solver.MoveValue) Choice {
	return Choice{
		Result: move.Result().String(), Label: label(move.Value), Words: render.ValueWords(move.Value),
		Percent: render.Percent(move.Expected), Line: NewLine(p, move.Line),
	}
}

func newStanding(p game.Position, v solver.Value) Standing {
	standing, leader, scoreOfX := Standing{Words: render.Verdict(p, v)}, p.ToMove(), v.Expected
	if leader == game.O {
		scoreOfX = 1 - scoreOfX
	}
	if v.Expected < 0.5 {
		leader, v = leader.Other(), solver.Value{Bounds: solver.Bounds{Lower: -v.Upper, Upper: -v.Lower}, Expected: 1 - v.Expected}
	}
	standing.Result, standing.Label, standing.ScoreOfX = v.Result().String(), label(v), math.Round(1000*scoreOfX)/1000
	if v.Result() != solver.Draw {
		standing.Side = leader.String()
	}
	if v.Result() == solver.Win && p.Status() != game.Ongoing {
		standing.Label = "won"
	}
	return standing
}

// label is short enough for a cell of the board.
func label(v solver.Value) string {
	switch v.Result() {
	case solver.NoWin:
		return "≤D"
	case solver.NoLoss:
		return "≥D"
	default:
		return cmp.Or(render.ProvedLetters(v.Bounds), fmt.Sprintf("~%d", render.Percent(v.Expected)))
	}
}

func proofs(b solver.Bounds) int {
	switch {
	case b.Exact():
		return 3
	case b.Result().Settled():
		return 2
	case b.Result() != solver.Unknown:
		return 1
	}
	return 0
}
