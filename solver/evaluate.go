package solver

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
	estimator := newEstimator(st)
	for budget := uint64(2048); !st.goalMet() && !st.over(); budget += budget / 2 {
		estimator.deepenTo(4 * budget)
		st.proveWithin(budget, estimator.done())
		if estimator.done() && st.limits.Depth > 0 && budget >= max(estimator.nodes/2, 1<<min(st.limits.Depth+6, 22)) {
			return
		}
	}
}

// proveWithin spends about so many nodes on the position's value, and as many
// on its moves'. Unless there is nothing else to do, it skips hopeless proofs.
func (st *study) proveWithin(budget uint64, idle bool) {
	// Forecasts are rough, and the rounds so far add up to three of this one.
	const optimism = 8
	reach := float64(budget) * optimism
	if idle {
		reach = unlimited
	}
	want, everyMove := st.request.Goal.precision()
	st.provePosition(min(want, resultOnly), budget, reach)
	st.harvest()
	if everyMove {
		st.proveMoves(resultOnly, budget, reach)
	}
	// Lengths matter less than results and estimates, so they get a smaller share.
	if want == resultAndLength {
		if !idle {
			budget /= 2
		}
		if st.bounds().Result().Settled() {
			st.provePosition(want, budget, reach)
		}
		if everyMove {
			st.proveMoves(want, budget, reach)
		}
	}
}

func (st *study) provePosition(want precision, budget uint64, reach float64) {
	for until := st.nodes.Load() + budget; !want.metBy(st.bounds()) && st.nodes.Load() < until && !st.over(); {
		q := st.nextQuestion(&st.position, st.bounds(), want)
		if q.plies == anyLength && st.lead.prover.Forecast(&st.position, q.attacker).Nodes > reach {
			return
		}
		st.askPosition(q, until-st.nodes.Load())
	}
}

// proveMoves shares the budget among the moves that are next in line for the precision.
func (st *study) proveMoves(want precision, budget uint64, reach float64) {
	var open []*option
	for i := range st.options {
		if o := &st.options[i]; !want.metBy(o.bounds) && (want == resultOnly || o.bounds.Result().Settled()) {
			open = append(open, o)
		}
	}
	for _, o := range open {
		next := st.position.After(o.move)
		for until := st.nodes.Load() + budget/uint64(len(open)); !want.metBy(o.bounds) && st.nodes.Load() < until && !st.over(); {
			q := st.nextQuestion(&next, o.bounds.afterMove(), want)
			if q.plies == anyLength && st.lead.prover.Forecast(&next, q.attacker).Nodes > reach {
				break
			}
			st.askMove(o, q, until-st.nodes.Load())
		}
	}
}
