package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// evaluate does the work of Engine.Evaluate. It goes round with a growing budget
// of nodes, and in each round deepens the estimates and then tries the proofs that
// look within reach. Proofs resume from the table, so a round wastes little.
func (r *root) evaluate() {
	r.allLines, r.estimatesAll = true, true
	r.evaluateStatically()
	r.recallMoves()
	r.recallEstimate()
	if r.answersFromBook(0) {
		return
	}
	if r.request.Recall && !r.restricted && r.recalledEnough() {
		r.estimateBesideCertificate()
		return
	}
	r.keepBookmark()
	estimator := newEstimator(r)
	// A limit on depth asks for every move at that depth.
	estimator.contested = r.limits.Depth == 0
	for budget := uint64(2048); !r.goalMet() && !r.over(); budget += budget / 2 {
		// An estimate's node takes about a quarter of the time of a proof's.
		estimator.deepenTo(3 * budget)
		r.proveWithin(budget, estimator.done())
		if estimator.done() && r.limits.Depth > 0 && budget >= max(estimator.nodes/2, 1<<min(r.limits.Depth+6, 22)) {
			return
		}
	}
}

// proveWithin spends up to so many nodes on each open matter: the position's
// result, its moves' results, and the lengths of both. The most important open
// one takes most. Unless there is nothing else to do, it skips hopeless proofs.
func (r *root) proveWithin(budget uint64, idle bool) {
	// Forecasts are rough, and the rounds so far add up to three of this one.
	const optimism, lesserShare = 6, 4
	reach := float64(budget) * optimism
	if idle {
		reach = unlimited
	}
	want, everyMove := r.precision()
	for _, matter := range []struct {
		wanted bool
		prove  func(precision, uint64, float64) bool
		want   precision
	}{
		{!r.restricted, r.provePosition, min(want, resultOnly)},
		{everyMove, r.proveMoves, resultOnly},
		{want == resultAndLength && !r.restricted, r.provePosition, want},
		{want == resultAndLength && everyMove, r.proveMoves, want},
	} {
		if matter.wanted && matter.prove(matter.want, budget, reach) {
			budget /= lesserShare
		}
		r.readTable()
	}
}

// provePosition and proveMoves report whether they used the budget up.
func (r *root) provePosition(want precision, budget uint64, reach float64) bool {
	return r.pursue(&r.position, r.bounds, r.askPosition, want, budget, reach)
}

// proveMoves shares the budget among the moves that are next in line for the precision.
func (r *root) proveMoves(want precision, budget uint64, reach float64) (usedUp bool) {
	var open []*rootMove
	for i := range r.moves {
		if m := &r.moves[i]; !m.excluded && !want.metBy(m.bounds) && want.nextFor(m.bounds) {
			open = append(open, m)
		}
	}
	for _, m := range open {
		next := r.position.After(m.move)
		bounds := func() proved.Bounds { return m.bounds.AfterMove() }
		ask := func(q proved.Question, nodes uint64) { r.askMove(m, q, nodes) }
		usedUp = r.pursue(&next, bounds, ask, want, budget/uint64(len(open)), reach) || usedUp
	}
	return usedUp
}

// pursue asks about one position until the precision is met, the budget is used
// up, which it reports, or the next proof looks out of reach.
func (r *root) pursue(p *game.Position, bounds func() proved.Bounds, ask func(proved.Question, uint64), want precision, budget uint64, reach float64) bool {
	for until := r.nodes.Load() + budget; !want.metBy(bounds()) && want.nextFor(bounds()) && !r.over(); {
		if r.nodes.Load() >= until {
			return true
		}
		q := r.nextQuestion(p, bounds(), want)
		if q.Plies == proved.AnyLength && r.lead.prover.Forecast(p, q.Attacker).Nodes > reach {
			break
		}
		ask(q, until-r.nodes.Load())
	}
	return false
}
