package engine

import (
	"context"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// answersFromBook gives every move the book's estimate, if at least so many nodes are behind
// it, and reports whether that is the answer. It is not where a result is easy to prove.
func (r *root) answersFromBook(leastNodes uint64) bool {
	if !r.request.Book || r.restricted || r.engine.store == nil {
		return false
	}
	entry, ok := r.engine.store.BookEstimate(r.position)
	if !ok || entry.Nodes < leastNodes {
		return false
	}
	if r.recallMoves(); r.recalled.Nodes > entry.Nodes || !r.hasUnsettledMove() {
		return false
	}
	if !r.bounds().Result().Settled() {
		if r.withShare(proofShare, r.tryForResult); r.bounds().Result().Settled() {
			return false
		}
	}
	r.adopt(entry)
	r.evaluated, r.bookNodes = true, entry.Nodes
	return true
}

func (r *root) hasUnsettledMove() bool {
	return slices.ContainsFunc(r.moves, func(m rootMove) bool { return !m.bounds.Result().Settled() })
}

// estimateNodes guesses how far one thread's selective search gets within the limits.
// A depth does not compare with a book's work, and so counts as no limit.
func (l Limits) estimateNodes() uint64 {
	const nodesPerSecond = 3e6
	nodes := uint64(unlimited)
	if l.Depth > 0 {
		return nodes
	}
	if l.Nodes > 0 {
		nodes = l.Nodes
	}
	if l.Time > 0 {
		nodes = min(nodes, uint64(l.Time.Seconds()*nodesPerSecond))
	}
	return nodes
}

// Survey estimates every move for a book. Unlike Evaluate it wastes no ply by cutting
// it short: it goes a ply deeper until it has used at least so many nodes.
func (e *Engine) Survey(ctx context.Context, p game.Position, nodes uint64) Analysis {
	return e.analyse(ctx, p, Request{}, func(r *root) {
		r.evaluateStatically()
		r.recallMoves()
		r.tryForResult(nodes)
		r.readTable()
		newEstimator(r).deepenTo(nodes)
	})
}
