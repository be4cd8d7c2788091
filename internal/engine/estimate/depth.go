package estimate

import "github.com/uttt-analyze/uttt-analyze/game"

// depth is how far a search is to go, in parts of a ply.
type depth int32

const onePly depth = 64

// What a move costs of the depth follows from its place among the others, and from
// its doubt. These were tuned in self-play, together with the margins.
const (
	// iteration is what each turn of deepening adds, and leafDepth where a search stops.
	iteration depth = 112
	leafDepth depth = 64

	// A move is reduced for each one before it, up to mostLate, and for each one by which its node is wider than most.
	lateReduction depth = 34
	mostLate            = 4
	wideReduction depth = 8
	usualWidth          = 5
	mostWidth           = 12
	// spareReduction is for a first move that the second could stand in for.
	spareReduction depth = 60

	// The first move is extended if the next falls short by up to clearLead, or if there is no other.
	clearLead      depth = 161
	leadExtension  depth = 29
	aloneExtension depth = 38
	// hopeExtension is for a first move that itself falls short.
	hopeExtension depth = 40

	// These are for each doubling of a move's doubt over the root's.
	firstDoubtExtension depth = 8
	laterDoubtExtension depth = 24
	leafDoubtExtension  depth = 82
	// mostExtraDoubt keeps a root that is beyond doubt from having every move extended without end.
	mostExtraDoubt depth = 7 * doubtPerDoubling / 2
)

// MostDepth returns the plies beyond which a search for the best move has nothing to find. Reductions
// make a search shallower than its depth, so it may usefully pass the end of the game.
func MostDepth(p *game.Position) int { return min(2*(game.MaxPlies-p.Ply()), game.MaxPlies) }

// depthOf returns the depth of a search that is said to go so many plies deep.
func (s *Searcher) depthOf(plies int) depth {
	if !s.uses(Reductions) {
		return depth(plies) * onePly
	}
	return depth(plies) * iteration
}

func (s *Searcher) isLeaf(c child, d depth) bool {
	if s.uses(Reductions) {
		d -= leafDepth
	}
	return d+s.doubtExtension(c, leafDoubtExtension) <= 0 || c.doubt() == settled
}

// childDepth returns what is left of a node's depth for a child, wherever its score lies.
func (s *Searcher) childDepth(n *node, i int) depth {
	d := n.depth - onePly
	if s.uses(Reductions) {
		d -= lateReduction*depth(min(i, mostLate)) + wideReduction*depth(min(len(n.children), mostWidth)-usualWidth)
	}
	if i > 0 {
		return d + s.doubtExtension(n.children[i], laterDoubtExtension)
	}
	if s.uses(Extensions) {
		d += s.firstExtension(n)
	}
	return d + s.doubtExtension(n.children[0], firstDoubtExtension)
}

func (s *Searcher) doubtExtension(c child, perDoubling depth) depth {
	if !s.uses(Extensions) || !s.uses(Doubt) {
		return 0
	}
	return min(depth(c.doubt())-depth(s.rootDoubt), mostExtraDoubt) * perDoubling / doubtPerDoubling
}

// firstExtension is the larger the more of the node's score hangs on its first move.
func (s *Searcher) firstExtension(n *node) depth {
	if len(n.children) == 1 {
		return aloneExtension
	}
	first, second, bar := n.children[0], n.children[1], n.alpha
	switch {
	case n.principal:
		bar = first.score()
	case second.score() > bar:
		return -spareReduction
	case first.score() < bar:
		return hopeExtension
	}
	if second.score() >= bar {
		return 0
	}
	return min(s.distance(second, bar), clearLead) * leadExtension / clearLead
}
