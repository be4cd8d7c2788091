package estimate

// What becomes of a move follows from its distance: how far its score is from
// the window, measured in its own doubt. These were tuned together in self-play.
const (
	// A move that falls short is pruned beyond a distance that grows with the depth.
	shortPruned       depth = 2
	shortPrunedPerPly depth = 12
	// A nearer one is reduced for each unit of distance, and by more beyond a distance.
	shortReduction depth = 14
	farFrom        depth = 90
	farReduction   depth = 108
	mostReduction  depth = 138
	// keptReduction is the part of the latter that stays when the move turns out well.
	keptReduction depth = 27
	// A move that is good enough ends the search at once beyond a distance.
	amplePruned       depth = 247
	amplePrunedPerPly depth = 10
)

// Late in a game the result more often hangs on a move that looks poor. So a search that starts
// from ply lateFrom on prunes less, by these two once it starts from lateBy.
const (
	lateFrom, lateBy       = 18, 26
	latePruned       depth = 33
	latePrunedPerPly depth = 7
)

// shortMargins returns the distance beyond which a move that falls short is pruned, and what each ply of depth adds.
func shortMargins(rootPly int) (least, perPly depth) {
	late := depth(min(max(rootPly, lateFrom), lateBy) - lateFrom)
	return shortPruned + latePruned*late/(lateBy-lateFrom), shortPrunedPerPly + latePrunedPerPly*late/(lateBy-lateFrom)
}

// unitDistance is the distance of a score that misses a bound by just its doubt, and leastMiss more.
const unitDistance, leastMiss = 64, 12

func (s *Searcher) distance(c child, bound Score) depth {
	const usualMiss = 70
	gap, miss := c.score()-bound.clamped(), misses[c.doubt()]
	if !s.uses(Doubt) {
		miss = usualMiss
	}
	return depth(max(gap, -gap) * unitDistance / (leastMiss + miss))
}

// scoreChild decides how deeply to search a child, and returns its score or a bound on it.
func (s *Searcher) scoreChild(n *node, i int) Score {
	c, d := n.children[i], s.childDepth(n, i)
	if i == 0 && n.principal {
		return s.descend(n.ply, c, d, n.alpha, n.beta)
	}
	var score Score
	switch {
	case c.score() <= n.alpha:
		score = s.scoreShort(n, c, d)
	case !n.principal && s.prunes(c, s.distance(c, n.alpha), amplePruned+d*amplePrunedPerPly/onePly):
		return c.score()
	default:
		score = s.descend(n.ply, c, d, n.alpha, n.alpha+1)
	}
	if score <= n.alpha || score >= n.beta {
		return score
	}
	return s.descend(n.ply, c, d, n.alpha, n.beta)
}

func (s *Searcher) prunes(c child, distance, margin depth) bool {
	return s.uses(Pruning) && (distance > margin || c.score().SeenToEnd())
}

// scoreShort tests whether a move that seems to fall short of alpha does.
func (s *Searcher) scoreShort(n *node, c child, d depth) Score {
	distance := s.distance(c, n.alpha)
	if s.prunes(c, distance, s.shortPruned+d*s.shortPrunedPerPly/onePly) {
		return c.score()
	}
	var reduction depth
	if s.uses(Reductions) {
		d -= min(distance, 2*unitDistance) * shortReduction / unitDistance
		reduction = min(max(distance-farFrom, 0)*farReduction/unitDistance, mostReduction)
	}
	score := s.descend(n.ply, c, d-reduction, n.alpha, n.alpha+1)
	if score <= n.alpha || reduction == 0 {
		return score
	}
	if !n.principal {
		d -= reduction * keptReduction / onePly
	}
	return s.descend(n.ply, c.with(score), d, n.alpha, n.alpha+1)
}
