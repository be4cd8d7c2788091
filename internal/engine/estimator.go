package engine

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
)

// estimator deepens the estimates of a root's unsettled moves, a ply at a time.
type estimator struct {
	*root
	// results holds each move's latest estimate. All have reached one depth, and the leader's may be deeper.
	results map[game.Move]estimate.Result
	reached int
	// contested has part of the nodes go to contests, which take the best move further than the others.
	contested bool
	// leader is the best move of the last contest, or game.NoMove.
	leader              game.Move
	nodes, contestNodes uint64
	// mirrors holds the symmetries that leave the position as it is.
	mirrors []game.Symmetry
}

func newEstimator(r *root) *estimator {
	return &estimator{root: r, results: map[game.Move]estimate.Result{}, leader: game.NoMove, mirrors: variation.Mirrors(&r.position)}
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

// unsettled leaves out the moves that mirror an earlier one.
func (e *estimator) unsettled() []game.Move {
	var moves []game.Move
	var covered [256]bool
	for i := range e.moves {
		if m := &e.moves[i]; !m.excluded && !m.bounds.Result().Settled() && !covered[m.move] {
			moves = append(moves, m.move)
			for _, s := range e.mirrors {
				covered[m.move.Transform(s)] = true
			}
		}
	}
	return moves
}

// deepenTo searches until it has used so many nodes in all, and finishes the ply it is in.
func (e *estimator) deepenTo(nodes uint64) {
	for e.nodes < nodes && !e.done() && !e.over() {
		before, open := e.job.nodes.Load(), e.unsettled()
		if !slices.Contains(open, e.leader) || e.results[e.leader].Depth <= e.reached {
			e.leader = game.NoMove
		}
		if plies := max(e.reached, e.results[e.leader].Depth) + 1; e.contestDue(plies) {
			e.contest(open, plies)
			e.contestNodes += e.job.nodes.Load() - before
		} else {
			e.deepen(open)
		}
		e.nodes += e.job.nodes.Load() - before
		e.show(open)
	}
}

// contestDue gives contests two thirds of the nodes, while the best move is not proved. The
// other moves' estimates lose little by that, since they find the contests' work in the table.
func (e *estimator) contestDue(plies int) bool {
	return e.contested && e.reached > 0 && 3*e.contestNodes < 2*e.nodes &&
		plies <= estimate.MostDepth(&e.position) && !e.bounds().Result().Settled()
}

func (e *estimator) contest(open []game.Move, plies int) {
	earlier := make([]estimate.Result, len(open))
	for i, move := range open {
		earlier[i] = e.results[move]
	}
	var found []estimate.Result
	e.run(unlimited, false, func(t *thread, helper int) {
		if best, others, ok := t.estimator.Contest(&e.position, earlier, plies); ok && helper == 0 {
			found, e.leader = append([]estimate.Result{best}, others...), best.Line[0]
		}
	})
	e.record(found)
}

// deepen keeps nothing of a ply that it cannot finish, since the moves that it
// got to would not compare with the rest.
func (e *estimator) deepen(open []game.Move) {
	plies, leader := e.reached+1, e.results[e.leader]
	open = slices.DeleteFunc(slices.Clone(open), func(move game.Move) bool { return move == e.leader })
	found, complete := make([]estimate.Result, len(open)), false
	e.run(unlimited, false, func(t *thread, helper int) {
		for turn := range open {
			// Helpers work from the other end, and the lead finds their results in the table.
			if helper > 0 {
				turn = (len(open)*helper - turn - 1 + (helper-1)*len(open)/int(e.engine.threads)) % len(open)
			}
			result, ok := t.estimator.ScoreMove(&e.position, open[turn], plies, e.results[open[turn]].Score)
			if !ok {
				return
			}
			if leader.Depth > plies {
				result = result.Behind(leader)
			}
			if helper == 0 {
				found[turn] = result
			}
		}
		if helper == 0 {
			complete = true
		}
	})
	if complete {
		e.reached = plies
		e.record(found)
	}
}

// record gives each result to its move and to that move's mirror images.
func (e *estimator) record(found []estimate.Result) {
	for _, result := range found {
		for _, s := range e.mirrors {
			mirrored := result
			mirrored.Line = variation.Transform(result.Line, s)
			e.results[mirrored.Line[0]] = mirrored
		}
	}
}

// show passes the results on to the root, unless it has recalled deeper ones.
func (e *estimator) show(open []game.Move) {
	if e.reached < e.depth {
		return
	}
	e.depth = e.reached
	for _, move := range open {
		for _, s := range e.mirrors {
			m := e.find(move.Transform(s))
			m.expected, m.estimated = e.results[m.move].Score.Points(&e.position), e.results[m.move].Line
		}
	}
}
