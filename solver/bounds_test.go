package solver_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func between(lower, upper solver.Score) solver.Bounds {
	return solver.Bounds{Lower: lower, Upper: upper}
}

func TestBoundsOfAMove(t *testing.T) {
	win, loss := solver.WinIn, solver.LossIn
	for _, c := range []struct {
		position solver.Bounds
		result   solver.Result
		plies    int
		atMost   int
	}{
		{solver.Unbounded(), solver.Unknown, 0, 0},
		{between(0, 0), solver.Draw, 0, 0},
		{between(loss(0), loss(0)), solver.Win, 1, 1},
		{between(win(7), win(7)), solver.Loss, 8, 8},
		{between(loss(4), loss(20)), solver.Win, 0, 21},
		{between(win(game.MaxPlies), win(1)), solver.Loss, 0, game.MaxPlies},
		{between(0, win(3)), solver.NoWin, 0, 0},
		{between(loss(2), 0), solver.NoLoss, 0, 0},
	} {
		move := c.position.OfMove()
		plies, _ := move.Plies()
		atMost, _ := move.PliesAtMost()
		if !move.Valid() || move.Result() != c.result || plies != c.plies || atMost != c.atMost {
			t.Errorf("%+v gave %v, %d plies, at most %d", c.position, move.Result(), plies, atMost)
		}
	}
}

func TestResultsHaveTheirNames(t *testing.T) {
	if got := fmt.Sprint(solver.Unknown, solver.Win, solver.Draw, solver.Loss, solver.NoWin, solver.NoLoss); got != "unknown win draw loss no-win no-loss" {
		t.Error(got)
	}
}

func TestPliesAtLeast(t *testing.T) {
	win, loss := solver.WinIn, solver.LossIn
	for _, c := range []struct {
		bounds         solver.Bounds
		either, ownWin int
	}{
		{between(win(21), win(7)), 7, 7},
		{between(loss(4), loss(20)), 4, -1},
		{between(loss(20), win(19)), 19, 19},
		{between(loss(6), win(19)), 6, 19},
		{between(0, win(9)), 9, 9},
		{between(loss(8), 0), 8, -1},
		{between(0, 0), -1, -1},
	} {
		orNone := func(plies int, ok bool) int { return map[bool]int{true: plies, false: -1}[ok] }
		if either, ownWin := orNone(c.bounds.PliesAtLeast()), orNone(c.bounds.WinTakesAtLeast()); either != c.either || ownWin != c.ownWin {
			t.Errorf("%+v gave %d and %d", c.bounds, either, ownWin)
		}
	}
}

func TestMergingProofsKeepsALineThatFits(t *testing.T) {
	slow := solver.Proof{Bounds: between(solver.WinIn(9), solver.WinIn(1)), Line: []game.Move{1, 2, 3, 4, 5}}
	quick := solver.Proof{Bounds: between(solver.WinIn(5), solver.WinIn(1)), Line: []game.Move{6, 7, 8}}
	noQuicker := solver.Proof{Bounds: between(solver.LossIn(0), solver.WinIn(5)), Line: []game.Move{16}}
	if merged, ok := slow.Merge(quick); !ok || merged.Bounds != quick.Bounds || !slices.Equal(merged.Line, quick.Line) {
		t.Errorf("got %+v", merged)
	}
	if merged, ok := noQuicker.Merge(quick); !ok || !merged.Bounds.Exact() || !slices.Equal(merged.Line, quick.Line[:1]) {
		t.Errorf("got %+v", merged)
	}
	if _, ok := quick.Merge(solver.Proof{Bounds: between(0, 0)}); ok {
		t.Error("a win merged with a draw")
	}
}
