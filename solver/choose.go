package solver

import (
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
)

// choose does the work of Solver.BestMove.
func (st *study) choose() {
	if len(st.options) > 1 {
		st.withShare(proofShare, st.tryForResult)
	}
	if st.bounds().Lower > 0 {
		st.withShare(proofShare, st.hurryWin)
		st.chosen = st.ranked()[0]
		return
	}
	st.glance()
	var result estimate.Result
	if st.bounds().Result() == Draw {
		// Of the drawing moves, the search's is likeliest to draw a mistake. But it has to be one.
		st.withShare(drawnSearchShare, func(uint64) { result = st.searchBest() })
		st.withShare(proofShare, func(nodes uint64) {
			st.askMove(st.option(result.Line[0]), Question{st.position.ToMove().Other(), anyLength}, nodes)
		})
	} else {
		result = st.searchBest()
	}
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

// The shares of a move's limits, as divisors.
const proofShare, drawnSearchShare = 4, 3

// withShare runs a search under a part of the limits, and tells it about how many nodes of a proof that is.
func (st *study) withShare(parts int, search func(nodes uint64)) {
	const mostNodes, nodesPerMillisecond = 1 << 24, 1500
	whole, nodes := st.limits, uint64(mostNodes)
	defer func() { st.limits = whole }()
	if whole.Nodes > 0 {
		nodes = whole.Nodes / uint64(parts)
		st.limits.Nodes = min(st.nodes.Load()+nodes+1, whole.Nodes)
	}
	if whole.Depth > 0 {
		nodes = min(nodes, 1<<min(whole.Depth, 24))
	}
	if whole.Time > 0 {
		share := whole.Time / time.Duration(parts)
		st.limits.Time = min(time.Since(st.start)+share, whole.Time)
		nodes = min(nodes, uint64(share.Seconds()*1000*nodesPerMillisecond))
	}
	search(nodes)
}

// tryForResult attempts a proof if the guide expects it to be cheap.
func (st *study) tryForResult(nodes uint64) {
	const usualOverrun = 3
	st.provePosition(resultOnly, nodes, float64(nodes)/usualOverrun)
}

// hurryWin looks for a quicker win than the one that is proved.
func (st *study) hurryWin(nodes uint64) { st.provePosition(resultAndLength, nodes, 0) }

func (st *study) searchBest() estimate.Result {
	// Reductions make a search shallower than its depth, so it may usefully pass the end of the game.
	maxDepth := min(2*(game.MaxPlies-st.position.Ply()), game.MaxPlies)
	if st.limits.Depth > 0 {
		maxDepth = min(maxDepth, st.limits.Depth)
	}
	if len(st.options) == 1 {
		maxDepth = min(maxDepth, 8)
	}
	var best estimate.Result
	st.run(unlimited, false, func(w *worker, helper int) {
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
