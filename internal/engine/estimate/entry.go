package estimate

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// salt keeps these entries apart from the exact searches' in the shared table.
var salt = game.Key{Slot: 0x9d2c5680a7f31e45, Check: 0x3c6ef372fe94f82b}

// playerSalts take its place for each side's play, whose scores hold its contempt.
var playerSalts = [2]game.Key{{Slot: 0x510e527fade682d1, Check: 0x9b05688c2b3e6c1f}, {Slot: 0x1f83d9abfb41bd6b, Check: 0x5be0cd19137e2179}}

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
)

// entry is what the table holds of a node. Its priority gives the depth, and its payload the rest:
//
//	| record 24 | bound 2 | score 16 |
type entry struct {
	score Score
	depth depth
	bound bound
	// record is where the memo has the node's children.
	record uint64
}

const priorityPerPly = 3

func (s *Searcher) probe(key game.Key) (entry, bool) {
	payload, priority, ok := s.table.Probe(key)
	return entry{score: Score(int16(payload)), depth: depth(priority) * onePly / priorityPerPly, bound: bound(payload>>16) & (atLeast | atMost), record: payload >> 18}, ok
}

func (s *Searcher) save(key game.Key, e entry) {
	payload := uint64(uint16(e.score)) | uint64(e.bound)<<16 | e.record<<18
	s.table.Save(key, payload, uint8(min(max(e.depth, 0)*priorityPerPly/onePly, math.MaxUint8)))
}

func (e entry) cuts(alpha, beta Score) bool {
	return e.bound&atLeast != 0 && e.score >= beta || e.bound&atMost != 0 && e.score <= alpha
}
