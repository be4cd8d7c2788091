package web

import (
	"cmp"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// knowledge is the best that any round has found, so that the values on show never
// grow shallower and never lose a proof.
type knowledge struct {
	position game.Position
	solver.Analysis
	begun bool
}

func (k *knowledge) add(a solver.Analysis) view.Analysis {
	if k.begun {
		a = k.merged(a)
	}
	k.Analysis, k.begun = a, true
	shown := view.NewAnalysis(k.position, a.Value, a.Moves, a.Depth)
	shown.Book = a.BookNodes > 0
	return shown
}

func (k *knowledge) merged(a solver.Analysis) solver.Analysis {
	shallower := a.Depth < k.Depth || a.Nodes < k.BookNodes
	if shallower {
		a.BookNodes = k.BookNodes
	}
	a.Depth, a.Moves = max(a.Depth, k.Depth), slices.Clone(a.Moves)
	for i, move := range a.Moves {
		old := k.Moves[slices.IndexFunc(k.Moves, func(v solver.MoveValue) bool { return v.Move == move.Move })]
		if knowsMore(old, move, shallower) {
			a.Moves[i] = old
		}
	}
	slices.SortStableFunc(a.Moves, func(a, b solver.MoveValue) int {
		return cmp.Or(cmp.Compare(b.Expected, a.Expected), cmp.Compare(b.Lower, a.Lower), cmp.Compare(b.Upper, a.Upper))
	})
	if k.Merge(a.Bounds) != a.Bounds {
		a.Value = k.Value
	}
	if len(a.Moves) > 0 && (a.Result() == solver.Unknown || a.Result() == a.Moves[0].Result()) {
		a.Expected = a.Moves[0].Expected
	}
	return a
}

func knowsMore(old, fresh solver.MoveValue, shallower bool) bool {
	switch {
	case old.Merge(fresh.Bounds) != fresh.Bounds:
		return old.Result() == fresh.Result() || !fresh.Result().Settled()
	case old.Result().Settled():
		return old.Bounds == fresh.Bounds && len(old.Line) > len(fresh.Line)
	}
	return shallower && old.Result() == fresh.Result()
}
