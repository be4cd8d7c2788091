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
//	| bound 2 | move 8 | evaluation 16 | score 16 |
//
// and the depth travels as the priority.
type entry struct {
	score, evaluation Score
	depth             int32
	move              game.Move
	bound             bound
}

const priorityPerPly = 3

func (s *Searcher) probe(p *game.Position, ply int) (entry, bool) {
	payload, priority, ok := s.table.Probe(p.Key().Xor(salt))
	if !ok {
		return entry{move: game.NoMove}, false
	}
	return entry{
		score:      Score(int16(payload)).shifted(-ply),
		evaluation: Score(int16(payload >> 16)),
		move:       game.Move(payload >> 32),
		bound:      bound(payload >> 40),
		depth:      int32(priority / priorityPerPly),
	}, true
}

func (s *Searcher) save(p *game.Position, ply int, e entry) {
	payload := uint64(uint16(e.score.shifted(ply))) | uint64(uint16(e.evaluation))<<16 | uint64(e.move)<<32 | uint64(e.bound)<<40
	s.table.Save(p.Key().Xor(salt), payload, uint8(e.depth*priorityPerPly))
}

func (e entry) cuts(alpha, beta Score) bool {
	return e.bound&atLeast != 0 && e.score >= beta || e.bound&atMost != 0 && e.score <= alpha
}
