package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
)

// estimator deepens the estimates of a root's unsettled moves, a ply at a time.
type estimator struct {
	*root
	// results holds each move's estimate at the depth reached.
	results []estimate.Result
	reached int
	nodes   uint64
	// mirrors holds the symmetries that leave the position as it is.
	mirrors []game.Symmetry
}

func newEstimator(r *root) *estimator {
	e := &estimator{root: r, results: make([]estimate.Result, len(r.moves))}
	for s := game.Symmetry(1); s < game.Symmetries; s++ {
		if r.position.Transform(s) == r.position {
			e.mirrors = append(e.mirrors, s)
		}
	}
	return e
}

// done reports whether a deeper search has nothing to add.
func (e *estimator) done() bool {
	if e.limits.Depth > 0 && e.depth >= e.limits.Depth && max(e.reached, e.recalled.Depth) > 0 ||
		e.reached >= game.MaxPlies-e.position.Ply() ||
		e.limits.Time > 0 && e.recalled.Time >= e.limits.Time {
		return true
	}
	return len(e.unsettled()) == 0
}

func (e *estimator) unsettled() []int {
	var indexes []int
	for i := range e.moves {
		if !e.moves[i].excluded && !e.moves[i].bounds.Result().Settled() {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// deepenTo searches until it has used so many nodes in all, and finishes the ply it is in.
func (e *estimator) deepenTo(nodes uint64) {
	for e.nodes < nodes && !e.done() && !e.over() {
		before := e.job.nodes.Load()
		e.deepen()
		e.nodes += e.job.nodes.Load() - before
	}
}

// deepen keeps nothing of a ply that it cannot finish, since moves searched to
// different depths do not compare.
func (e *estimator) deepen() {
	depth, open := e.reached+1, e.distinct(e.unsettled())
	found, complete := make([]estimate.Result, len(open)), false
	e.run(unlimited, false, func(t *thread, helper int) {
		for turn := range open {
			// Helpers work from the other end, and the lead finds their results in the table.
			if helper > 0 {
				turn = (len(open)*helper - turn - 1 + (helper-1)*len(open)/int(e.engine.threads)) % len(open)
			}
			i := open[turn]
			result, ok := t.estimator.ScoreMove(&e.position, e.moves[i].move, depth, e.results[i].Score)
			if !ok {
				return
			}
			if helper == 0 {
				found[turn] = result
			}
		}
		if helper == 0 {
			complete = true
		}
	})
	if !complete {
		return
	}
	e.reached = depth
	for turn, i := range open {
		e.results[i] = found[turn]
		if depth >= e.depth {
			e.record(found[turn])
		}
	}
	e.depth = max(e.depth, depth)
}

// distinct drops the moves that mirror an earlier one.
func (e *estimator) distinct(indexes []int) []int {
	var kept []int
	var covered [256]bool
	for _, i := range indexes {
		if move := e.moves[i].move; !covered[move] {
			kept = append(kept, i)
			for _, s := range e.mirrors {
				covered[move.Transform(s)] = true
			}
		}
	}
	return kept
}

// record gives the result to its move and to that move's mirror images.
func (e *estimator) record(result estimate.Result) {
	for _, s := range append(e.mirrors[:len(e.mirrors):len(e.mirrors)], 0) {
		line := variation.Transform(result.Line, s)
		m := e.find(line[0])
		m.expected, m.estimated = result.Score.Points(e.position.Rules()), line
	}
}
