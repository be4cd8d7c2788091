package split

import (
	"cmp"
	"slices"
)

// daring is how much work that may prove needless a choice accepts.
type daring uint8

const (
	// needed work is beside other jobs only where a move has failed, and the rest look like failing.
	needed daring = iota
	// likely work does not wait for that first failure. It is taken as deep in the tree
	// as it can be, where a wrong guess wastes least.
	likely
	// speculative work is a second try where one good move would do.
	speculative
)

// Going elsewhere gives up what a worker's table holds, so it has to look this much better.
const (
	favouriteEdge = 1.2
	ownWorkEdge   = 4
	runningBurden = 1e6
)

// nextLeaf returns the most promising leaf without a job, or nil. The worker is
// the one that will probably get it.
func (n *node) nextLeaf(worker string) *node {
	for _, d := range [...]daring{needed, likely, speculative} {
		if leaf := n.leafBelow(worker, d); leaf != nil {
			return leaf
		}
	}
	return nil
}

func (n *node) leafBelow(worker string, d daring) *node {
	if n.children == nil {
		if n.running > 0 {
			return nil
		}
		return n
	}
	open := slices.DeleteFunc(slices.Clone(n.children), (*node).answered)
	if len(open) == 0 {
		return nil
	}
	n.favourite = slices.MinFunc(open, func(a, b *node) int { return cmp.Compare(a.rank(), b.rank()) })
	if !n.divides(needed) {
		if leaf := n.favourite.leafBelow(worker, d); leaf != nil || !n.divides(d) {
			return leaf
		}
		open = slices.DeleteFunc(open, func(child *node) bool { return child == n.favourite })
	}
	slices.SortStableFunc(open, func(a, b *node) int { return cmp.Compare(a.rankFor(worker), b.rankFor(worker)) })
	for _, child := range open {
		if leaf := child.leafBelow(worker, d); leaf != nil {
			return leaf
		}
	}
	return nil
}

// divides reports whether several moves are worth searching at once. A search for
// a length has no proof numbers, so there an attacker keeps to a move whose defence
// is crumbling.
func (n *node) divides(d daring) bool {
	switch {
	case d == speculative:
		return true
	case n.anyLength():
		return n.works < n.fails && (n.refuted || d == likely)
	case n.attacking():
		return !n.crumbling && (n.refuted || d == likely)
	}
	return n.refuted || d == likely && n.crumbling
}

func (n *node) rank() float64 {
	if n.crumbling && !n.anyLength() && !n.attacking() {
		return 0
	}
	if n == n.parent.favourite {
		return float64(n.works) / favouriteEdge
	}
	return float64(n.works)
}

func (n *node) rankFor(worker string) float64 {
	rank := float64(n.works)
	switch {
	case n.running > 0:
		return rank * runningBurden * float64(n.running)
	case n.worker == "":
		return rank
	case n.worker == worker:
		return rank / ownWorkEdge
	}
	return rank * ownWorkEdge
}
