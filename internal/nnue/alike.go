package nnue

import "sync/atomic"

// firstsAlike holds one more than each firstAlike that has been found. A whole table would take longer than a short proof.
var firstsAlike [livePatterns]atomic.Uint32

// firstAlike returns the first pattern of a board that has the same features, whose rows this one shares.
// One pattern in five has such an earlier one, which saves memory and lets a Copy learn of both at once.
func firstAlike(p Pattern) Pattern {
	if p.Decided() {
		return p
	}
	if firstsAlike[p].Load() == 0 {
		firstsAlike[p].Store(1 + uint32(findFirstAlike(p)))
	}
	return Pattern(firstsAlike[p].Load() - 1)
}

// findFirstAlike shares the same marked cells out in each other way. A board's features follow from both sides' prospects.
func findFirstAlike(p Pattern) Pattern {
	mine, theirs := p.Split()
	if mine.HasLine() || theirs.HasLine() {
		return p
	}
	marked, me, them := mine|theirs, prospectsOf(mine, theirs), prospectsOf(theirs, mine)
	// This counts up through the subsets, and so through the patterns.
	for theirs = 0; ; theirs = (theirs - marked) & marked {
		if mine = marked &^ theirs; !mine.HasLine() && !theirs.HasLine() && prospectsOf(mine, theirs) == me && prospectsOf(theirs, mine) == them {
			return LivePattern(mine, theirs)
		}
	}
}
