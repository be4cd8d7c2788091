package estimate

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// A node this near the leaves is cut off if its evaluation beats beta by the margin.
const (
	futileUpTo   = 8
	futileMargin = 15
	futilePerPly = 25
)

// outcome returns the score of a position that needs no search.
func outcome(p *game.Position, ply int) (Score, bool) {
	switch status := p.Status(); {
	case status == game.Drawn:
		return 0, true
	case status == game.WonBy(p.ToMove()):
		return won - Score(ply), true
	case status != game.Ongoing:
		return Score(ply) - won, true
	case tactics.CanWinNow(p):
		return won - Score(ply+1), true
	case tactics.Doomed(p):
		return Score(ply+2) - won, true
	}
	return 0, tactics.CannotWin(p, game.X) && tactics.CannotWin(p, game.O)
}

// unknown stands for an evaluation that has not been made yet.
const unknown = -infinity

// search is fail-soft alpha-beta: a result at or below alpha is an upper bound,
// one at or above beta a lower bound, and any other is the value. The caller
// passes the position's evaluation if it has it.
func (s *Searcher) search(ply, depth int, alpha, beta, evaluation Score) Score {
	f := &s.stack[ply]
	p := &f.position
	if s.meter.Stopped() {
		return 0
	}
	if score, over := outcome(p, ply); over {
		return score
	}
	if depth <= 0 {
		if evaluation == unknown {
			evaluation = s.evaluate(ply)
		}
		return s.quiesce(ply, alpha, beta, evaluation)
	}

	principal := beta-alpha > 1
	known, hit := s.probe(p, ply)
	if hit && !principal && int(known.depth) >= depth && known.cuts(alpha, beta) {
		return known.score
	}
	if hit {
		evaluation = known.evaluation
	} else if evaluation == unknown {
		evaluation = s.evaluate(ply)
	}
	if !principal && s.uses(Futility) && depth <= futileUpTo && !beta.SeenToEnd() && evaluation-Score(futileMargin+futilePerPly*depth) >= beta {
		return evaluation
	}

	best, bestMove := s.searchMoves(ply, depth, alpha, beta, known.move)
	if s.meter.Stopped() {
		return 0
	}
	result := entry{score: best, evaluation: evaluation, depth: int32(depth), move: bestMove, bound: atLeast | atMost}
	if best >= beta {
		result.bound = atLeast
	} else if best <= alpha {
		result.bound, result.move = atMost, known.move
	}
	s.save(p, ply, result)
	return best
}

// quiesce tries the moves that win a board, past the end of the search.
func (s *Searcher) quiesce(ply int, alpha, beta, evaluation Score) Score {
	p := &s.stack[ply].position
	boards := p.Playable() & p.Threats(p.ToMove())
	if evaluation >= beta || boards == 0 || !s.uses(Quiescence) {
		return evaluation
	}
	s.advance(ply)
	best := evaluation
	for ; boards != 0; boards &= boards - 1 {
		board := boards.First()
		for cells := tactics.Captures(p, board) & tactics.Candidates(p, board); cells != 0; cells &= cells - 1 {
			s.play(ply, game.NewMove(board, cells.First()))
			if best = max(best, -s.search(ply+1, 0, -beta, -max(alpha, best), unknown)); best >= beta {
				return best
			}
		}
	}
	return best
}
