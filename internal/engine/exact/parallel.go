package exact

// Threads share a proof through the table. Each searches from the root, stays
// out of children that another is in where the work divides, and leaves a node
// that another has finished with.

// isLarge reports whether enough work lies below the node to be worth dividing.
func (n *node) isLarge() bool {
	const sharedFrom = 8
	return smaller(n.phi, n.delta) >= sharedFrom
}

// divert steers away from a best child that another thread is in, if the side to
// move looks like failing: then every child has to be searched, so any other will
// do. Where one good move is enough, threads divide the work further down.
func (pr *Prover) divert(n *node, children []node, best *node, second float32) (*node, float32) {
	const clearly = 1.5
	if n.delta*clearly >= n.phi || !pr.Claims.Claimed(pr.key(best)) {
		return best, second
	}
	least, runnerUp := infinite, infinite
	for i := range children {
		if child := &children[i]; child.delta < runnerUp && !pr.Claims.Claimed(pr.key(child)) {
			if runnerUp = child.delta; runnerUp < least {
				best, least, runnerUp = child, runnerUp, least
			}
		}
	}
	if least == infinite {
		return best, second
	}
	return best, runnerUp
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
		pr.settleAs(n, unpackValue(payload))
	}
	return ok
}

// visit is a node on the path, and the limits that it is searched to.
type visit struct {
	*node
	phiLimit, deltaLimit float32
}

// lookUp checks, now and then, whether another thread has settled a node above,
// or has taken it past its limits.
func (pr *Prover) lookUp(ply int) {
	const interval = 32
	pr.nextLookUp = pr.meter.Nodes() + interval
	for above, v := range pr.path[:min(ply, pr.abandonFrom)] {
		payload, _, ok := pr.table.Probe(pr.key(v.node))
		if phi, delta := unpackNumbers(payload); ok && (payload&unsettledFlag == 0 || phi >= v.phiLimit || delta >= v.deltaLimit) {
			pr.abandonFrom = above
			return
		}
	}
}
