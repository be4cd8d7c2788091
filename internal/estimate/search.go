package estimate

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/tactics"
)

var (
	FutilityBase, FutilityPerPly, FutilityDepth = 20, 50, 6
	OrderDepth                                  = 2
	GapPerPly                                   = 120
	ReduceBase, ReduceDiv                       = 50, 250
	SkipBase, SkipPerPly                        = 40, 60
	AspirationWindow                            = 30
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
	if s.meter.Tick() {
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
	if !principal && s.uses(Futility) && depth <= FutilityDepth && !beta.SeenToEnd() && evaluation-Score(FutilityBase+FutilityPerPly*depth) >= beta {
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

func (s *Searcher) searchMoves(ply, depth int, alpha, beta Score, tableMove game.Move) (Score, game.Move) {
	f := &s.stack[ply]
	s.advance(ply)
	moves := s.generate(f, tableMove)
	principal := beta-alpha > 1
	byEvaluation := s.uses(NetworkOrder) && depth >= OrderDepth
	evaluated := false
	best, bestMove := -infinity, game.NoMove
	for i := range moves {
		pickBest(moves[i:])
		if byEvaluation && !evaluated && moves[i].rank() != tableMoveRank {
			s.rankByEvaluation(ply, moves[i:])
			pickBest(moves[i:])
			evaluated = true
		}
		m, childEvaluation, reduction := moves[i].move(), unknown, 0
		if i > 0 && s.uses(Reductions) {
			reduction = int(lateness[min(depth, 31)][min(i, 31)])
		}
		if evaluated {
			childEvaluation = -Score(moves[i].rank())
			if gap := int(alpha + childEvaluation); i > 0 && gap > 0 && !alpha.SeenToEnd() && best > -seenWin {
				if s.uses(Futility) && !principal && gap > SkipBase+SkipPerPly*depth {
					best = max(best, -childEvaluation)
					break
				}
				if s.uses(Reductions) {
					reduction += min(gap/GapPerPly, 3)
				}
			}
		}
		if principal && reduction > 0 {
			reduction--
		}
		next := s.play(ply, m)
		if depth > 1 && !evaluated {
			s.table.Prefetch(next.position.Key().Xor(salt))
		}
		score := s.searchChild(ply+1, depth-1, min(reduction, depth-1), alpha, beta, childEvaluation, i == 0)
		if s.meter.Stopped() {
			return best, bestMove
		}
		best = max(best, score)
		if score <= alpha {
			continue
		}
		alpha, bestMove = score, m
		if principal {
			f.setLine(m, next)
		}
		if score >= beta {
			if s.uses(History) {
				s.history.reward(&f.position, moves[:i+1], depth)
			}
			break
		}
	}
	return best, bestMove
}

// searchChild returns a move's score. Any but the first move must beat alpha in
// a reduced, null-window search before it gets a full one.
func (s *Searcher) searchChild(ply, depth, reduction int, alpha, beta, evaluation Score, first bool) Score {
	if !first {
		score := -s.search(ply, depth-reduction, -alpha-1, -alpha, evaluation)
		if score > alpha && reduction > 0 {
			score = -s.search(ply, depth, -alpha-1, -alpha, evaluation)
		}
		if score <= alpha || score >= beta {
			return score
		}
	}
	return -s.search(ply, depth, -beta, -alpha, evaluation)
}

// lateness is the reduction by depth and by the number of moves tried before.
var lateness [32][32]int8

func init() { Retune() }

func Retune() {
	for depth := 2; depth < len(lateness); depth++ {
		for tried := 1; tried < len(lateness[depth]); tried++ {
			lateness[depth][tried] = int8(float64(ReduceBase)/100 + math.Log(float64(depth))*math.Log(float64(tried+1))*100/float64(ReduceDiv))
		}
	}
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
