package exact

import "github.com/uttt-analyze/uttt-analyze/internal/engine/proved"

// Threads share a proof through the table. Each searches from the root, stays
// out of children that another is in where the work divides, and leaves a node
// that another has finished with.

// newsInterval is the nodes between two looks for what other threads have found. A look waits for their caches.
const newsInterval = 64

// pace is how many visits the proof gets for each of this prover's. More than two threads count as two, as none have been timed.
func (pr *Prover) pace() int {
	if pr.Lead != nil || pr.Helped {
		return 2
	}
	return 1
}

// isLarge reports whether enough work lies below the node to be worth dividing.
func (n *node) isLarge() bool {
	const sharedFrom = 40
	return smaller(n.phi, n.delta) >= sharedFrom
}

// divert steers away from a best child that another thread is in, if the side to
// move looks like failing: then every child has to be searched, so it takes the
// smallest other. Where one good move is enough, threads divide the work further down.
func (pr *Prover) divert(n *node, children []node, best *node, second float32) (*node, float32) {
	// With less, the side often succeeds after all, and the other child's work is lost.
	const clearly = 4
	if n.delta*clearly >= n.phi || !pr.Claims.Claimed(best.key) {
		return best, second
	}
	least := infinite
	for i := range children {
		if child := &children[i]; child.phi < least && !pr.Claims.Claimed(child.key) {
			best, least, second = child, child.phi, infinite
		}
	}
	return best, second
}

// reload takes in what transpositions and other threads have found about the children of the node in hand.
func (pr *Prover) reload(ply int, n *node, children []node, failure proved.Score) ([]node, proved.Score) {
	for i := range children {
		// A child with more work behind it than the table knows of has the better numbers.
		child := &children[i]
		if other := *child; pr.load(ply+1, &other) && (other.settled() || PriorityOf(other.work) >= PriorityOf(max(child.work, 1))) {
			*child = other
		}
	}
	return pr.dropSettled(ply, n, children, failure)
}

// adopt takes over another thread's proof of the node at the ply, if there is one.
func (pr *Prover) adopt(ply int, n *node) bool {
	v, target := pr.valueOf(n.key), pr.position.Target(ply)
	if v.Decides(target) {
		n.settleAs(v, target)
		n.sizes.transpose()
	}
	return n.settled()
}

// visit is a node on the path, and the limits that it is searched to.
type visit struct {
	*node
	phiLimit, deltaLimit float32
}

// arrive reports whether the node is one that threads share, and whether this one has claimed it.
func (pr *Prover) arrive(ply int, v visit) (shared, claimed bool) {
	if pr.path[ply] = v; pr.meter.Nodes() >= pr.nextLookUp {
		pr.lookUp(ply)
	}
	shared = v.isLarge()
	return shared, shared && pr.Claims.Claim(v.key)
}

func (pr *Prover) leave(ply int, n *node, claimed bool) {
	if ply == pr.abandonFrom {
		pr.abandonFrom = len(pr.path)
	}
	if claimed {
		pr.Claims.Release(n.key)
	}
}

// lookUp checks, now and then, whether another thread has settled a node above,
// or has taken it past its limits.
func (pr *Prover) lookUp(ply int) {
	pr.nextLookUp = pr.meter.Nodes() + newsInterval
	for above := range min(ply, pr.abandonFrom) {
		f := &pr.path[above]
		if theirs := (node{key: f.key}); pr.load(above, &theirs) && (theirs.phi >= f.phiLimit || theirs.delta >= f.deltaLimit) {
			pr.abandonFrom = above
			return
		}
	}
}
