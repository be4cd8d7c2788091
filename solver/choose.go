package solver

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/estimate"
)

// choose does the work of Solver.BestMove.
func (st *study) choose() {
	if b := st.bounds(); b.Lower <= 0 && b.Upper > 0 && len(st.options) > 1 {
		st.tryForWin()
	}
	if st.bounds().Lower > 0 {
		st.hurryWin()
		st.chosen = st.ranked()[0]
		return
	}
	result := st.searchBest()
	st.harvest()
	st.chosen = st.option(result.Line[0])
	st.chosen.expected, st.chosen.estimated, st.depth = result.Score.Expected(), result.Line, max(result.Depth, 1)
	// The estimating search knows nothing of proofs, which overrule it.
	if b := st.bounds(); b.Lower >= 0 && st.chosen.bounds.Lower < b.Lower && (b.Lower > 0 || result.Score <= 0) || st.chosen.bounds.Upper < 0 && b.Upper >= 0 {
		st.chosen = st.ranked()[0]
	}
}

// proofBudget is about a quarter of what the limits allow, in nodes of an exact search.
func (st *study) proofBudget() uint64 {
	const nodesPerMillisecond = 1500
	budget := min(st.nodeLimit()/8, 1<<24)
	if st.limits.Time > 0 {
		budget = min(budget, uint64(st.limits.Time.Microseconds())*nodesPerMillisecond/1000/4)
	}
	if st.limits.Depth > 0 {
		budget = min(budget, 1<<min(st.limits.Depth, 24))
	}
	return budget
}

// tryForWin attempts a proof if the guide expects a win that is cheap to show.
func (st *study) tryForWin() {
	me, budget := st.position.ToMove(), st.proofBudget()
	if forecast := st.lead.prover.Forecast(&st.position, me); forecast.Chance > 0.25 && forecast.Nodes < float64(budget) {
		st.askPosition(question{me, anyLength}, budget)
	}
}

// hurryWin looks for a quicker win than the one that is proved.
func (st *study) hurryWin() { st.provePosition(resultAndLength, st.proofBudget(), 0) }

func (st *study) searchBest() estimate.Result {
	maxDepth := game.MaxPlies - st.position.Ply()
	if st.limits.Depth > 0 {
		maxDepth = min(maxDepth, st.limits.Depth)
	}
	if len(st.options) == 1 {
		maxDepth = min(maxDepth, 8)
	}
	var best estimate.Result
	st.run(unlimited, func(w *worker, helper int) {
		result := w.estimator.Deepen(&st.position, maxDepth, func(r estimate.Result) bool {
			if helper == 0 {
				st.chosen = st.option(r.Line[0])
				st.chosen.expected, st.chosen.estimated, st.depth = r.Score.Expected(), r.Line, r.Depth
			}
			return true
		})
		if helper == 0 {
			best = result
		}
	})
	return best
}
