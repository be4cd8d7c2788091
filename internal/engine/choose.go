package engine

import (
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// choose does the work of Engine.BestMove.
func (r *root) choose() {
	if !r.firstTry.IsZero() {
		// A game's clock does not start again.
		r.start = r.firstTry
	}
	if r.restricted {
		r.request.Goal = GoalResult
		r.evaluate()
		r.chosen = r.ranked()[0]
		return
	}
	if !r.bounds().Result().Settled() && r.answersFromBook(r.limits.estimateNodes()) {
		r.chosen = r.ranked()[0]
		return
	}
	if len(r.moves) > 1 {
		r.withShare(proofShare, r.tryForResult)
	}
	if r.bounds().Lower > 0 {
		r.withShare(proofShare, r.hurryWin)
		r.chosen = r.ranked()[0]
		return
	}
	r.evaluateStatically()
	var result estimate.Result
	if r.bounds().Result() == proved.Draw {
		// Of the drawing moves, the search's is likeliest to draw a mistake. But it has to be one.
		r.withShare(drawnSearchShare, func(uint64) { result = r.searchBest() })
		r.withShare(proofShare, func(nodes uint64) {
			r.askMove(r.find(result.Line[0]), proved.Wins(r.position.ToMove().Other()), nodes)
		})
	} else {
		result = r.searchBest()
	}
	r.readTable()
	r.follow(result)
	// The estimating search knows nothing of proofs, which overrule it. Only a
	// hope of more than a sure draw is worth a risk, and the draw is then not claimed.
	b, chosen := r.bounds(), r.chosen.bounds
	hopeful := b.Lower == 0 && chosen.Upper > 0 && result.Score > 0
	switch {
	case chosen.Lower < b.Lower && (b.Lower >= 0 || b.Exact()) && !hopeful:
		r.chosen = r.surest()
	case chosen.Upper < 0 && b.Upper >= 0:
		r.chosen = r.ranked()[0]
	}
}

// follow chooses the move that the estimating search has found.
func (r *root) follow(found estimate.Result) {
	r.chosen = r.find(found.Line[0])
	r.chosen.expected, r.chosen.estimated, r.depth = found.Score.Points(&r.position), found.Line, max(found.Depth, 1)
}

// The shares of a move's limits, as divisors.
const proofShare, drawnSearchShare = 4, 3

// withShare runs a search under a part of the limits, and tells it about how many nodes of a proof that is.
func (r *root) withShare(parts int, search func(nodes uint64)) {
	const mostNodes, nodesPerMillisecond = 1 << 24, 1500
	whole, nodes := r.limits, uint64(mostNodes)
	defer func() { r.limits = whole }()
	if whole.Nodes > 0 {
		nodes = whole.Nodes / uint64(parts)
		r.limits.Nodes = min(r.nodes.Load()+nodes+1, whole.Nodes)
	}
	if whole.Depth > 0 {
		nodes = min(nodes, 1<<min(whole.Depth, 24))
	}
	if whole.Time > 0 {
		share := whole.Time / time.Duration(parts)
		r.limits.Time = min(time.Since(r.start)+share, whole.Time)
		nodes = min(nodes, uint64(share.Seconds()*1000*nodesPerMillisecond))
	}
	search(nodes)
}

// tryForResult attempts a proof if the guide expects it to be cheap.
func (r *root) tryForResult(nodes uint64) {
	const usualOverrun = 3
	r.provePosition(resultOnly, nodes, float64(nodes)/usualOverrun)
}

// hurryWin looks for a quicker win than the one that is proved.
func (r *root) hurryWin(nodes uint64) { r.provePosition(resultAndLength, nodes, 0) }

func (r *root) searchBest() estimate.Result {
	maxDepth := estimate.MostDepth(&r.position)
	if r.limits.Depth > 0 {
		maxDepth = min(maxDepth, r.limits.Depth)
	}
	if len(r.moves) == 1 {
		maxDepth = min(maxDepth, 8)
	}
	r.makeRoomForGame()
	var best estimate.Result
	r.run(unlimited, false, func(t *thread, helper int) {
		result := t.estimator.Deepen(&r.position, maxDepth, func(found estimate.Result) bool {
			if helper == 0 {
				r.follow(found)
			}
			return true
		})
		if helper == 0 {
			best = result
		}
	})
	r.engine.playedNodes.Add(r.nodes.Load())
	return best
}

// makeRoomForGame grows the table to hold the searches of several moves, since each builds on the
// last. In a table that fits one, the earlier moves' deep entries would crowd out this one's new ones.
func (r *root) makeRoomForGame() {
	const moves = 6
	r.growTable(moves * min(r.engine.playedNodes.Load()/moves, r.limits.estimateNodes()))
}
