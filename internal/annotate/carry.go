package annotate

import (
	"math"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// mostHindsight is how much a later estimate may add to a move's fall. It is less
// than an inaccuracy, so a swing between two searches alone marks nothing.
const mostHindsight = 0.04

// carryBack returns the findings with one value for each position: from the end
// of the game to its start, the move played is worth what the next position is.
func carryBack(job Job, searched []Finding) []Finding {
	findings, positions := slices.Clone(searched), Positions(job.Start, job.Moves)
	for i, move := range slices.Backward(job.Moves) {
		f := &findings[i]
		f.Moves = slices.Clone(f.Moves)
		own, carried := *f.move(move), leadingTo(move, &findings[i+1])
		// A position that is proved only through this move has no line to lend.
		if settled(own.Bounds) && own.Result() == carried.Result() && !endsGame(positions[i], carried.Line) {
			carried = own
		}
		if !settled(own.Bounds) && !settled(carried.Bounds) {
			f.lowerEstimates(own.Expected, carried.Expected)
		}
		f.setWithMirrors(positions[i], carried)
		f.rank(move)
	}
	return findings
}

// leadingTo values a move by the position that it leads to.
func leadingTo(move game.Move, next *Finding) solver.MoveValue {
	v := solver.MoveValue{Move: move, Value: valueOf(next.proved().OfMove(), 1-next.Expected), Line: []game.Move{move}}
	if len(next.Moves) > 0 {
		v.Line = append(v.Line, next.Moves[0].Line...)
	}
	return v
}

// setWithMirrors gives a value to its move, and to the moves that are the same by symmetry.
func (f *Finding) setWithMirrors(p game.Position, v solver.MoveValue) {
	for _, s := range variation.Mirrors(&p) {
		mirror := v.Move.Transform(s)
		*f.move(mirror) = solver.MoveValue{Move: mirror, Value: v.Value, Line: variation.Transform(v.Line, s)}
	}
	*f.move(v.Move) = v
}

func endsGame(p game.Position, line []game.Move) bool {
	end := variation.End(p, line)
	return end.Status() != game.Ongoing
}

// lowerEstimates follows a move whose estimate fell in hindsight. A search that
// was far too hopeful of that move probably was of the others too, and they have
// had no hindsight, so they fall with it.
func (f *Finding) lowerEstimates(from, to float64) {
	if to += mostHindsight; to >= from {
		return
	}
	shift := logit(to) - logit(from)
	for i := range f.Moves {
		if v := &f.Moves[i]; !settled(v.Bounds) {
			v.Expected = 1 / (1 + math.Exp(-logit(v.Expected)-shift))
		}
	}
}

func logit(p float64) float64 { return math.Log(p / (1 - p)) }
