package estimate

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// rankedMove is a move in the low byte and its rank above, so that it sorts as a number.
type rankedMove int32

func ranked(m game.Move, rank int32) rankedMove { return rankedMove(rank<<8 | int32(m)) }

func (r rankedMove) move() game.Move { return game.Move(r) }
func (r rankedMove) rank() int32     { return int32(r >> 8) }

const tableMoveRank = 1 << 20

// generate lists the moves that do not lose at once, ranked by cheap signs.
func (f *frame) generate(tableMove game.Move) []rankedMove {
	const captureRank, blockRank, freeingRank, feedingRank = 6000, 1000, -5000, -2500
	p := &f.position
	them := p.ToMove().Other()
	moves := f.moves[:0]
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		captures := tactics.Captures(p, board)
		var blocks game.Mask
		if p.Threats(them).Has(board) {
			blocks = p.Marks(them, board).Completions()
		}
		for cells := tactics.Candidates(p, board); cells != 0; cells &= cells - 1 {
			cell := cells.First()
			m := game.NewMove(board, cell)
			rank := bit(captures, cell)*captureRank + bit(blocks, cell)*blockRank +
				bit(p.Shut(), cell)*freeingRank + bit(p.Threats(them), cell)*feedingRank
			if m == tableMove {
				rank = tableMoveRank
			}
			moves = append(moves, ranked(m, rank))
		}
	}
	return moves
}

func bit(m game.Mask, square int) int32 { return int32(m>>(square&15)) & 1 }

// rankByEvaluation ranks the moves by the evaluation of what they lead to.
func (s *Searcher) rankByEvaluation(ply, depth int, moves []rankedMove) {
	var waiting [game.MaxPlies]uint8
	count := 0
	for i, r := range moves {
		next := &s.play(ply, r.move()).position
		if score, over := outcome(next, ply+1); over {
			moves[i] = ranked(r.move(), int32(-score))
			continue
		}
		if depth > 1 {
			s.table.Prefetch(next.Key().Xor(salt))
		}
		if s.Network == nil {
			moves[i] = ranked(r.move(), int32(-handwritten(next)))
			continue
		}
		s.Network.Prepare(&s.batch[count], &s.accumulators[ply], next, r.move().Board(), nil)
		waiting[count] = uint8(i)
		count++
	}
	if count > 0 {
		s.Network.Run(s.batch[:count], &s.accumulators[ply], s.stack[ply].position.ToMove().Other())
	}
	for j, i := range waiting[:count] {
		moves[i] = ranked(moves[i].move(), int32(-scoreOf(&s.batch[j])))
	}
}

// pickBest swaps the best ranked move to the front.
func pickBest(moves []rankedMove) {
	best, at := moves[0], 0
	for i, r := range moves {
		if r > best {
			best, at = r, i
		}
	}
	moves[0], moves[at] = best, moves[0]
}
