package exact

import (
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// recallFrom is the proof number from which a look in the archive is worth its time.
const recallFrom = 1000

// unguided is both numbers of a child that no guide has seen.
const unguided = 8

// expand returns the unsettled children of the node in hand, with their numbers, and
// the most that its other moves can score. It returns none if a move settles the node.
func (pr *Prover) expand(ply int, n *node, room []node) ([]node, proved.Score) {
	count, score, settled := pr.position.Expand()
	if n.sizes.refuted = 0; score >= pr.position.Target(ply) {
		n.sizes.success = 1
		pr.conclude(ply, n, proved.AtLeast(score).With(settled))
		return nil, 0
	}
	children := room[:count]
	for i, move := range pr.position.Children[:count] {
		key := pr.position.KeyAfter(move)
		children[i].reset(key, move)
		pr.table.Prefetch(key)
	}
	// The guide goes first, while the table's entries are on their way to the cache.
	switch {
	case count == 1 && ply > 0:
		// An only child is its parent over again, and needs no guess.
		children[0].phi, children[0].delta = n.delta, n.phi
		children[0].sizes.inherit(&n.sizes)
	case pr.scale == nil:
		for i := range children {
			children[i].phi, children[i].delta = unguided, unguided
		}
	case count > 0:
		evaluations := pr.evaluateChildren(ply, count)
		if n.repaysRefiner() && pr.student.learning() {
			for i, correction := range pr.refine(ply, evaluations) {
				children[i].refined = correction
			}
		}
		pr.scale.guess(children, evaluations, pr.position.Target(ply+1) > 0)
		pr.teachSprinter(n, children)
	}
	anySettled := false
	for i := range children {
		if child := &children[i]; pr.load(ply+1, child) || pr.Archive != nil && smaller(child.phi, child.delta) >= recallFrom && pr.recall(ply+1, child) {
			anySettled = anySettled || child.settled()
		}
	}
	if anySettled {
		children, score = pr.dropSettled(ply, n, children, score)
	}
	if smaller(n.phi, n.delta) >= lookedAheadFrom && len(children) > 1 && pr.scale != nil {
		pr.lookAhead(ply, n, children)
	}
	return children, score
}

// recall reports whether the archive settles a child of the node in hand.
func (pr *Prover) recall(ply int, child *node) bool {
	pr.archived = pr.position.Full()
	pr.archived.Play(child.move)
	v, target := pr.Archive.Recall(&pr.archived), pr.position.Target(ply)
	if v.Decides(target) {
		child.settleAs(pr.Learn(&pr.archived, pr.attacker, v), target)
	}
	return child.settled()
}

// dropSettled is dropChild for every child that is settled.
func (pr *Prover) dropSettled(ply int, n *node, children []node, failure proved.Score) ([]node, proved.Score) {
	for i := len(children) - 1; i >= 0 && len(children) > 0; i-- {
		if children[i].settled() {
			children, failure = pr.dropChild(ply, n, children, &children[i], failure)
		}
	}
	return children, failure
}

// dropChild takes a settled child out, and counts it in the failure. If the move to it
// succeeds, that settles the node in hand, and no children are left.
func (pr *Prover) dropChild(ply int, n *node, children []node, child *node, failure proved.Score) ([]node, proved.Score) {
	if child.delta == 0 {
		n.sizes.success = 1 + child.sizes.failure
		pr.conclude(ply, n, proved.AtLeast(child.value.Upper.OfMove()).With(child.move))
		return nil, 0
	}
	failure = max(failure, child.value.Lower.OfMove())
	n.sizes.refuted += child.sizes.success
	*child = children[len(children)-1]
	return children[:len(children)-1], failure
}
