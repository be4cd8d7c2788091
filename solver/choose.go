package solver

import (
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/estimate"
)

// choose does the work of Solver.BestMove.
func (st *study) choose() {
	if b := st.bounds(); b.Lower <= 0 && b.Upper > 0 && len(st.options) > 1 {
		st.briefly(st.tryForWin)
	}
	if st.bounds().Lower > 0 {
		st.briefly(st.hurryWin)
		st.chosen = st.ranked()[0]
		return
	}
	st.glance()
	result := st.searchBest()
	st.harvest()
	st.chosen = st.option(result.Line[0])
	st.chosen.expected, st.chosen.estimated, st.depth = result.Score.Expected(), result.Line, max(result.Depth, 1)
	// The estimating search knows nothing of proofs, which overrule it. Only a
	// hope of more than a sure draw is worth a risk.
	b, chosen := st.bounds(), st.chosen.bounds
	hopeful := b.Lower == 0 && chosen.Upper > 0 && result.Score > 0
	switch {
	case chosen.Lower < b.Lower && (b.Lower >= 0 || b.Exact()) && !hopeful:
		st.chosen = st.surest()
	case chosen.Upper < 0 && b.Upper >= 0:
		st.chosen = st.ranked()[0]
	}
}

// briefly runs a proof under a fifth of the limits, and tells it about how many nodes that is.
func (st *study) briefly(prove func(nodes uint64)) {
	const parts, mostNodes, nodesPerMillisecond = 5, 1 << 24, 1500
	whole := st.limits
	defer func() { st.limits = whole }()
	nodes := min(st.nodeLimit()/parts, mostNodes)
	if whole.Depth > 0 {
		nodes = min(nodes, 1<<min(whole.Depth, 24))
	}
	if whole.Time > 0 {
		st.limits.Time = min(time.Since(st.start)+whole.Time/parts, whole.Time)
		nodes = min(nodes, uint64(whole.Time.Seconds()*1000*nodesPerMillisecond/parts))
	}
	prove(nodes)
}

// tryForWin attempts a proof if the guide expects a win that is cheap to show.
func (st *study) tryForWin(nodes uint64) {
	const worthTrying = 0.3
	me := st.position.ToMove()
	if forecast := st.lead.prover.Forecast(&st.position, me); forecast.Chance > worthTrying && forecast.Nodes < float64(nodes) {
		st.askPosition(Question{me, anyLength}, nodes)
	}
}

// hurryWin looks for a quicker win than the one that is proved.
func (st *study) hurryWin(nodes uint64) { st.provePosition(resultAndLength, nodes, 0) }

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
