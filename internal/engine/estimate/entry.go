package estimate

import "github.com/uttt-analyze/uttt-analyze/game"

// salt keeps these entries apart from the exact searches' in the shared table.
var salt = game.Key{Slot: 0x9d2c5680a7f31e45, Check: 0x3c6ef372fe94f82b}

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
)

// entry is what the table holds of a node:
//
//	| bound 2 | move 8 | depth 16 | score 16 |
type entry struct {
	score Score
	depth depth
	move  game.Move
	bound bound
}

func (s *Searcher) probe(key game.Key) (entry, bool) {
	payload, _, ok := s.table.Probe(key)
	if !ok {
		return entry{move: game.NoMove}, false
	}
	return entry{score: Score(int16(payload)), depth: depth(int16(payload >> 16)), move: game.Move(payload >> 32), bound: bound(payload >> 40)}, true
}

func (s *Searcher) save(key game.Key, e entry) {
	const priorityPerPly = 3
	payload := uint64(uint16(e.score)) | uint64(uint16(e.depth))<<16 | uint64(e.move)<<32 | uint64(e.bound)<<40
	s.table.Save(key, payload, uint8(max(e.depth, 0)*priorityPerPly/onePly))
}

func (e entry) cuts(alpha, beta Score) bool {
	return e.bound&atLeast != 0 && e.score >= beta || e.bound&atMost != 0 && e.score <= alpha
}
