package annotate

import (
	"math"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

var draw = solver.Value{Expected: 0.5}

func win(plies int) solver.Value {
	return solver.Value{Bounds: solver.Bounds{Lower: solver.WinIn(plies), Upper: solver.WinIn(plies)}, Expected: 1}
}

func loss(plies int) solver.Value {
	return solver.Value{Bounds: solver.Bounds{Lower: solver.LossIn(plies), Upper: solver.LossIn(plies)}}
}

func guess(expected float64) solver.Value {
	return solver.Value{Bounds: solver.Unbounded(), Expected: expected}
}

func noWin(expected float64) solver.Value {
	return solver.Value{Bounds: solver.Bounds{Lower: solver.Unbounded().Lower}, Expected: expected}
}

func noLoss(expected float64) solver.Value {
	return solver.Value{Bounds: solver.Bounds{Upper: solver.Unbounded().Upper}, Expected: expected}
}

// choose judges the first of the moves that have these values.
func choose(values ...solver.Value) Ply {
	before := Finding{Value: guess(0.5)}
	for cell, value := range values {
		before.Moves = append(before.Moves, solver.MoveValue{Move: game.NewMove(0, cell), Value: value})
	}
	return before.Judge(game.X, game.NewMove(0, 0))
}

func TestMarks(t *testing.T) {
	for name, c := range map[string]struct {
		played, other solver.Value
		mark          Mark
		worsens       bool
	}{
		"slower win":                   {win(21), win(1), NoMark, false},
		"quicker loss":                 {loss(2), loss(30), NoMark, false},
		"win to draw":                  {draw, win(9), Blunder, true},
		"draw to loss":                 {loss(4), draw, Blunder, true},
		"win to no win":                {noWin(0.49), win(9), Blunder, true},
		"no loss to loss":              {loss(4), noLoss(0.51), Blunder, true},
		"draw against no win":          {draw, noWin(0.49), NoMark, false},
		"no loss against draw":         {noLoss(0.5), draw, NoMark, false},
		"no win against draw":          {noWin(0.47), draw, NoMark, false},
		"no loss may still win":        {noLoss(0.97), win(9), NoMark, false},
		"draw against a likely win":    {draw, noLoss(0.9), Blunder, false},
		"loss against a likely loss":   {loss(8), guess(0.02), NoMark, false},
		"just under an inaccuracy":     {guess(0.5501), guess(0.6), NoMark, false},
		"exactly an inaccuracy":        {guess(0.55), guess(0.6), Inaccuracy, false},
		"exactly a mistake":            {guess(0.2), guess(0.3), Mistake, false},
		"exactly a blunder":            {guess(0.45), guess(0.6), Blunder, false},
		"better than every other move": {guess(0.2), guess(0.1), NoMark, false},
	} {
		if ply := choose(c.played, c.other); ply.Mark != c.mark || ply.Worsens != c.worsens {
			t.Errorf("%s: mark %q, worsens %t; want %q, %t", name, ply.Mark, ply.Worsens, c.mark, c.worsens)
		}
	}
}

func TestBestMove(t *testing.T) {
	if ply := choose(draw, draw); ply.Best.Move != ply.Played.Move {
		t.Error("of equal moves, the one played is not the best")
	}
	if ply := choose(win(9), win(3)); ply.Best.Bounds != win(3).Bounds {
		t.Errorf("best is %+v, not the quickest win", ply.Best)
	}
	if ply := choose(loss(2), loss(8)); ply.Best.Bounds != loss(8).Bounds {
		t.Errorf("best is %+v, not the slowest loss", ply.Best)
	}
	if ply := choose(loss(2), draw, guess(0.3)); ply.Best.Result() != solver.NoLoss || ply.proved() {
		t.Errorf("best play reads %s, though an unproved move might win", ply.Best.Result())
	}
}

func TestAccuracy(t *testing.T) {
	for _, c := range []struct {
		ply  Ply
		want float64
	}{
		{choose(win(21), win(1)), 100},
		{choose(guess(0.2), guess(0.3)), 63.58},
		{choose(draw, win(1)), 8.53},
		{choose(loss(2), win(1)), 0},
	} {
		if got := c.ply.Accuracy(); math.Abs(got-c.want) > 0.01 {
			t.Errorf("a fall of %v has accuracy %v, want %v", c.ply.Fall, got, c.want)
		}
	}
}

func TestDecidingPly(t *testing.T) {
	level, lost := choose(guess(0.5), guess(0.5)), choose(loss(4), loss(4))
	for name, c := range map[string]struct {
		plies  []Ply
		final  solver.Value
		ply    int
		proved bool
	}{
		"the last change of result":  {[]Ply{choose(draw, win(5)), choose(loss(4), draw), choose(win(3), draw)}, loss(2), 2, true},
		"a win let slip":             {[]Ply{choose(draw, win(5)), choose(draw, draw)}, draw, 1, true},
		"won from the start":         {[]Ply{choose(win(5), draw), lost}, win(3), 0, false},
		"a slip before the proofs":   {[]Ply{level, choose(guess(0.2), guess(0.5)), level, choose(guess(0.1), guess(0.2))}, win(9), 2, false},
		"a slip that was given back": {[]Ply{choose(guess(0.1), guess(0.5)), level, choose(guess(0.3), guess(0.5)), level}, guess(0.1), 3, false},
		"a lead lost in a draw":      {[]Ply{choose(guess(0.5), guess(0.9)), level}, draw, 1, false},
		"still open":                 {[]Ply{choose(guess(0.4), guess(0.6))}, guess(0.6), 0, false},
	} {
		if ply, proved := decidingPly(c.plies, c.final); ply != c.ply || proved != c.proved {
			t.Errorf("%s: ply %d, proved %t; want %d, %t", name, ply, proved, c.ply, c.proved)
		}
	}
}
