package exact

// Threads share a proof through the table. Each searches from the root, stays
// out of children that another is in where the work divides, and leaves a node
// that another has settled.

var (
	ShareFrom float32 = 40
	BusyAll   float32 = 1e6
	BusyOne   float32 = 1
)

// isLarge reports whether enough work lies below the node to be worth dividing.
func (n *node) isLarge() bool { return n.phi >= ShareFrom && n.delta >= ShareFrom }

// share steers away from a best child that another thread is in. Where the side
// to move looks like failing, every child has to be searched, so any other will
// do. Where one good move is enough, the threads divide the work further down.
func (pr *Prover) share(n *node, children []node, best *node, second float32) (*node, float32) {
	if !pr.Claims.Claimed(pr.key(best)) {
		return best, second
	}
	penalty := BusyOne
	if n.delta < n.phi {
		penalty = BusyAll
	}
	least, second := infinite, infinite
	for i := range children {
		child := &children[i]
		delta := child.delta
		if pr.Claims.Claimed(pr.key(child)) {
			delta *= penalty
		}
		if delta < least {
			best, least, second = child, delta, least
		} else if delta < second {
			second = delta
		}
	}
	return best, second
}

// reload takes in what other threads have found about the children not just searched.
func (pr *Prover) reload(children []node, searched *node) {
	for i := range children {
		if child := &children[i]; child != searched {
			pr.load(child)
		}
	}
}

// adopt takes over another thread's proof of n, if there is one.
func (pr *Prover) adopt(n *node) bool {
	payload, _, ok := pr.table.Probe(pr.key(n))
	if ok = ok && payload&unsettledFlag == 0; ok {
		n.settleAs(unpackSpan(payload), pr.attacking(n))
	}
	return ok
}

// lookUp checks, now and then, whether a node above has been settled meanwhile.
func (pr *Prover) lookUp(ply int) {
	const interval = 64
	pr.nextLookUp = pr.meter.Nodes() + interval
	for above, n := range pr.path[:min(ply, pr.abandonFrom)] {
		if payload, _, ok := pr.table.Probe(pr.key(n)); ok && payload&unsettledFlag == 0 {
			pr.abandonFrom = above
			return
		}
	}
}
