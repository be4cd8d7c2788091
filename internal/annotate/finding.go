package annotate

import (
	"cmp"
	"math"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Finding is what is known of one position, for the side to move.
type Finding struct {
	solver.Value
	// Moves holds every legal move, best first.
	Moves []solver.MoveValue
	// Depth is the one depth at which all the unproved moves were estimated.
	Depth int
	// Skipped says that an interrupt left no time to search, so estimates are guesses.
	Skipped bool
}

func newFinding(a solver.Analysis) Finding {
	return Finding{Value: a.Value, Moves: slices.Clone(a.Moves), Depth: a.Depth}
}

func (f *Finding) move(m game.Move) *solver.MoveValue {
	return &f.Moves[slices.IndexFunc(f.Moves, func(v solver.MoveValue) bool { return v.Move == m })]
}

func (f *Finding) allMoves(test func(solver.Bounds) bool) bool {
	return !slices.ContainsFunc(f.Moves, func(v solver.MoveValue) bool { return !test(v.Bounds) })
}

func settled(b solver.Bounds) bool { return b.Result().Settled() }

// absorb adds another search of the position. Proofs add up. Estimates all come
// from the deeper search, so that moves are still compared at one depth.
func (f *Finding) absorb(other Finding) {
	if other.Depth >= f.Depth {
		*f, other = other, *f
	}
	f.Value = narrowed(f.Value, other.Bounds)
	for _, v := range other.Moves {
		learn(f.move(v.Move), v.Bounds, v.Line)
	}
	f.reconcile()
}

// learn adds a proof about a move, with the line that was drawn for it, if any.
// A proved move keeps the longest line that still fits.
func learn(v *solver.MoveValue, proved solver.Bounds, line []game.Move) {
	before := v.Bounds
	if v.Value = narrowed(v.Value, proved); !settled(v.Bounds) {
		return
	}
	if !fits(v.Line, before, v.Bounds) {
		v.Line = []game.Move{v.Move}
	}
	if len(line) > len(v.Line) && fits(line, proved, v.Bounds) {
		v.Line = line
	}
}

// fits reports whether a line that was drawn knowing less still shows what is proved now.
func fits(line []game.Move, drawnFor, now solver.Bounds) bool {
	most, _ := now.PliesAtMost()
	return drawnFor == now || drawnFor.Result() == now.Result() && !now.Exact() && len(line) <= most
}

// reconcile makes the position and its moves agree, since a position is worth
// what its best move is worth.
func (f *Finding) reconcile() {
	if len(f.Moves) == 0 {
		return
	}
	best := f.Moves[0].Bounds
	for _, v := range f.Moves {
		best = solver.Bounds{Lower: max(best.Lower, v.Lower), Upper: max(best.Upper, v.Upper)}
	}
	f.Value = narrowed(f.Value, best)

	var candidates []*solver.MoveValue
	for i := range f.Moves {
		v := &f.Moves[i]
		learn(v, solver.Bounds{Lower: solver.Unbounded().Lower, Upper: f.Upper}, nil)
		if v.Upper >= f.Lower {
			candidates = append(candidates, v)
		}
	}
	if len(candidates) == 1 {
		learn(candidates[0], f.Bounds, nil)
	}
	slices.SortStableFunc(f.Moves, f.compare)
	f.Value = narrowed(solver.Value{Bounds: f.Bounds, Expected: f.Moves[0].Expected}, f.Bounds)
}

// compare puts better moves first. A move that is proved to fall short of the
// position's result comes late, whatever the estimates say.
func (f *Finding) compare(a, b solver.MoveValue) int {
	reach := func(v solver.MoveValue) int { return min(ceiling(v.Bounds), floor(f.Bounds)) }
	return cmp.Or(
		cmp.Compare(reach(b), reach(a)),
		cmp.Compare(b.Expected, a.Expected),
		cmp.Compare(pace(b.Bounds), pace(a.Bounds)),
	)
}

// pace ranks quick wins above slow ones, and slow losses above quick ones.
func pace(b solver.Bounds) solver.Score { return max(b.Lower, min(b.Upper, 0)) }

// floor and ceiling are the worst and the best result that the bounds leave
// open: −1 for a loss, 0 for a draw and 1 for a win.
func floor(b solver.Bounds) int   { return cmp.Compare(b.Lower, 0) }
func ceiling(b solver.Bounds) int { return cmp.Compare(b.Upper, 0) }

// narrowed adds a proof to a value, and fits the expected score to it. An estimate
// stays clear of the exact scores. It is kept to the four places that are printed,
// so that a mark always follows from the figures beside it.
func narrowed(v solver.Value, proved solver.Bounds) solver.Value {
	const margin, scale = 0.001, 10000
	if merged := v.Merge(proved); merged.Valid() {
		v.Bounds = merged
	}
	least, most := float64(floor(v.Bounds)+1)/2, float64(ceiling(v.Bounds)+1)/2
	if least < most {
		least, most = least+margin, most-margin
	}
	v.Expected = math.Round(min(max(v.Expected, least), most)*scale) / scale
	return v
}
