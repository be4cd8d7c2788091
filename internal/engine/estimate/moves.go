package estimate

// depth is how far a search is to go, in parts of a ply.
type depth int32

const onePly depth = 64

// How deeply a move is searched follows from its distance: how far its score is from
// the window, measured in its own doubt. These were tuned together in self-play.
const (
	// A move that falls short is pruned beyond a distance that grows with the depth,
	// and reduced beyond a smaller one.
	shortPruned       depth = 12
	shortPrunedPerPly depth = 10
	shortReducedFrom  depth = 50
	shortReduction    depth = 49
	// A move that is good enough ends the search at once beyond a distance, or else is reduced.
	amplePruned       depth = 106
	amplePrunedPerPly depth = 15
	ampleReduction    depth = 8
	mostReduction     depth = 163
	// keptReduction is the part that stays when a reduced move turns out well.
	keptReduction depth = 38

	// A move costs less than a ply if the next best falls short by up to clearLead, or if there is no other.
	clearLead      depth = 137
	leadExtension  depth = 39
	aloneExtension depth = 24
	// leafExtension is for each doubling of a leaf's doubt over the root's.
	leafExtension depth = 139
)

// unitDistance is the distance of a score that misses a bound by just its doubt.
const unitDistance = 64

func (s *Searcher) distance(c child, bound Score) depth {
	const usualMiss, leastMiss, lopsidedShare = 70, 5, 16
	bound = bound.clamped()
	gap, miss := c.score()-bound, misses[c.doubt()]
	if !s.uses(Doubt) {
		miss = usualMiss
	}
	// The network has little doubt of a lopsided position, even where its logit may move far.
	return depth(max(gap, -gap) * unitDistance / (leastMiss + miss + max(bound, -bound)/lopsidedShare))
}

func (s *Searcher) isLeaf(c child, d depth) bool {
	if s.uses(Extensions) && s.uses(Doubt) {
		d += (depth(c.doubt()) - depth(s.rootDoubt)) * leafExtension / doubtPerDoubling
	}
	return d <= onePly/2 || c.doubt() == settled
}

// scoreChild decides how deeply to search a child, and returns its score or a bound on it.
func (s *Searcher) scoreChild(n *node, i int) Score {
	c, d := n.children[i], n.depth-onePly
	if i == 0 && s.uses(Extensions) {
		d += s.extension(n)
	}
	if i == 0 && n.principal {
		return s.descend(n.ply, c, d, n.alpha, n.beta)
	}
	var score Score
	switch {
	case c.score() <= n.alpha:
		score = s.scoreShort(n, c, d)
	case n.principal:
		score = s.descend(n.ply, c, d, n.alpha, n.alpha+1)
	default:
		score = s.scoreAmple(n, c, d)
	}
	if score <= n.alpha || score >= n.beta {
		return score
	}
	return s.descend(n.ply, c, d, n.alpha, n.beta)
}

// extension is what the first move gets for being the only good one.
func (s *Searcher) extension(n *node) depth {
	if len(n.children) == 1 {
		return aloneExtension
	}
	first, second, bar := n.children[0], n.children[1], n.alpha
	if n.principal {
		bar = first.score()
	}
	if first.score() < bar || second.score() >= bar {
		return 0
	}
	return min(s.distance(second, bar), clearLead) * leadExtension / clearLead
}

// scoreShort tests whether a move that seems to fall short of alpha does.
func (s *Searcher) scoreShort(n *node, c child, d depth) Score {
	distance := s.distance(c, n.alpha)
	if s.uses(Pruning) && (distance > shortPruned+d*shortPrunedPerPly/onePly || c.score().SeenToEnd()) {
		return c.score()
	}
	reduction := s.reduction((distance - shortReducedFrom) * shortReduction)
	score := s.descend(n.ply, c, d-reduction, n.alpha, n.alpha+1)
	if score <= n.alpha || reduction == 0 {
		return score
	}
	if !n.principal {
		d -= reduction * keptReduction / onePly
	}
	return s.descend(n.ply, c.with(score), d, n.alpha, n.alpha+1)
}

// scoreAmple tests whether a move that seems to beat alpha does.
func (s *Searcher) scoreAmple(n *node, c child, d depth) Score {
	distance := s.distance(c, n.alpha)
	if s.uses(Pruning) && (distance > amplePruned+d*amplePrunedPerPly/onePly || c.score().SeenToEnd()) {
		return c.score()
	}
	return s.descend(n.ply, c, d-s.reduction(distance*ampleReduction), n.alpha, n.alpha+1)
}

func (s *Searcher) reduction(scaled depth) depth {
	if !s.uses(Reductions) {
		return 0
	}
	return min(max(scaled/unitDistance, 0), mostReduction)
}
