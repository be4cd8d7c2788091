package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// The trait of a move's replies counts those that are safe and those that give neither a capture nor a free move.
// A free move adds one. A runner that then has deciders uses a second set.
const perSafeReply, perQuietReply, pressedReplies = 20, 2, 200

// The hash of toBoard is linear, so that a vector can find nine at once. These factors are odd, and otherwise arbitrary.
const placeByPattern, placeByTarget, placeBySafe, placeByQuiet, tagByPattern = 0x9e37, 0x79b9, 0x7f4b, 0x3c6f, 0x6a09

// weighPlain finishes the traits of a choice's moves, and ranks the best two by the hunch's ofMove.
func weighPlain(all *choice, h *hunch, empty *[16]game.Mask, patterns *[16]nnue.Pattern) {
	all.best, all.second = noRank, noRank
	for i := range all.sources[:all.count] {
		from := &all.sources[i]
		for cells := from.cells; cells != 0; cells &= cells - 1 {
			cell := cells.First() & 15
			all.describe(from, cell, empty[cell], uint16(patterns[cell]))
			t := all.traits(optionOf(i, cell))
			r := rank(h.ofMove(&t))<<8 | rank(optionOf(i, cell))
			all.best, all.second = min(all.best, r), min(all.second, max(all.best, r))
		}
	}
}

// describe sets a move's lanes, given the empty cells and the pattern of the board that it sends to.
func (all *choice) describe(from *source, cell int, replies game.Mask, pattern uint16) {
	cell &= 15
	in := func(set game.Mask) uint16 { return uint16(set >> cell & 1) }
	built, won := from.here&-game.Mask(in(from.builds)), from.here&-game.Mask(in(from.captures))
	deciders, shut := all.deciders|built&all.decisive, all.shut|won&all.shutOnceWon
	if won != 0 {
		deciders = from.decidersOnceWon
	}
	// Only the move to its own board changes the replies.
	replies &^= from.here&-game.Mask(in(from.here)) | -game.Mask(in(shut))
	safe, quiet := replies&^fatalGiven(deciders, shut), replies&^(shut|(all.threats|built)&^won&all.wanted)
	from.effect[cell] = from.firstEffect + in(from.builds) + 2*in(from.captures) + 4*in(from.blocks) + 8*in(from.spoils)
	from.replies[cell] = all.firstReplies + uint16(count(deciders != 0)*pressedReplies+safe.Count()*perSafeReply+quiet.Count()*perQuietReply+count(replies == 0))
	from.toPlace[cell] = all.planPlace + pattern*placeByPattern + placeByTarget<<cell + uint16(safe)*placeBySafe + uint16(quiet)*placeByQuiet
	all.toTag[cell] = all.planTag + pattern*tagByPattern
	all.target[cell] = all.firstTarget + uint16(all.stakes[cell]&15)*8 + in(all.theirThreats) + 2*in(all.threats) + 4*in(all.shut)
}
