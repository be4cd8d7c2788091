package solver

import "github.com/uttt-analyze/uttt-analyze/game"

// evaluate does the work of Solver.Evaluate. It goes round with a growing budget
// of nodes, and in each round deepens the estimates and then tries the proofs that
// look within reach. Proofs resume from the table, so a round wastes little.
func (st *study) evaluate() {
	st.allLines, st.estimatesAll = true, true
	st.glance()
	st.recallMoves()
	st.recallEstimate()
	if st.request.Recall && st.recalledEnough() {
		return
	}
	st.keepBookmark(st.position)
	estimator := newEstimator(st)
	for budget := uint64(2048); !st.goalMet() && !st.over(); budget += budget / 2 {
		// An estimate's node takes about a quarter of the time of a proof's.
		estimator.deepenTo(3 * budget)
		st.proveWithin(budget, estimator.done())
		if estimator.done() && st.limits.Depth > 0 && budget >= max(estimator.nodes/2, 1<<min(st.limits.Depth+6, 22)) {
			return
		}
	}
}

// proveWithin spends up to so many nodes on each open matter: the position's
// result, its moves' results, and the lengths of both. The most important open
// one takes most. Unless there is nothing else to do, it skips hopeless proofs.
func (st *study) proveWithin(budget uint64, idle bool) {
	// Forecasts are rough, and the rounds so far add up to three of this one.
	const optimism, lesserShare = 6, 4
	reach := float64(budget) * optimism
	if idle {
		reach = unlimited
	}
	want, everyMove := st.request.Goal.precision()
	for _, matter := range []struct {
		wanted bool
		prove  func(precision, uint64, float64) bool
		want   precision
	}{
		{true, st.provePosition, min(want, resultOnly)},
		{everyMove, st.proveMoves, resultOnly},
		{want == resultAndLength, st.provePosition, want},
		{want == resultAndLength && everyMove, st.proveMoves, want},
	} {
		if matter.wanted && matter.prove(matter.want, budget, reach) {
			budget /= lesserShare
		}
		st.harvest()
	}
}

// provePosition and proveMoves report whether they used the budget up.
func (st *study) provePosition(want precision, budget uint64, reach float64) bool {
	return st.pursue(&st.position, st.bounds, st.askPosition, want, budget, reach)
}

// proveMoves shares the budget among the moves that are next in line for the precision.
func (st *study) proveMoves(want precision, budget uint64, reach float64) (usedUp bool) {
	var open []*option
	for i := range st.options {
		if o := &st.options[i]; !want.metBy(o.bounds) && want.nextFor(o.bounds) {
			open = append(open, o)
		}
	}
	for _, o := range open {
		next := st.position.After(o.move)
		bounds := func() Bounds { return o.bounds.AfterMove() }
		ask := func(q Question, nodes uint64) { st.askMove(o, q, nodes) }
		usedUp = st.pursue(&next, bounds, ask, want, budget/uint64(len(open)), reach) || usedUp
	}
	return usedUp
}

// pursue asks about one position until the precision is met, the budget is used
// up, which it reports, or the next proof looks out of reach.
func (st *study) pursue(p *game.Position, bounds func() Bounds, ask func(Question, uint64), want precision, budget uint64, reach float64) bool {
	for until := st.nodes.Load() + budget; !want.metBy(bounds()) && want.nextFor(bounds()) && !st.over(); {
		if st.nodes.Load() >= until {
			return true
		}
		q := st.nextQuestion(p, bounds(), want)
		if q.Plies == anyLength && st.lead.prover.Forecast(p, q.Attacker).Nodes > reach {
			break
		}
		ask(q, until-st.nodes.Load())
	}
	return false
}
