package estimate

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// Result is a score for the side to move, and the line that the search expects.
type Result struct {
	Score Score
	Line  []game.Move
	Depth int
}

// outcome returns the score of a position that needs no search.
func outcome(p *game.Position) (Score, bool) {
	switch {
	case p.Status() != game.Ongoing:
		return scoreOfResult(proved.Final(p), p.Ply()), true
	case tactics.CanWinNow(p):
		return scoreOfResult(proved.WinIn(1), p.Ply()), true
	case tactics.Doomed(p):
		return scoreOfResult(proved.LossIn(2), p.Ply()), true
	}
	return 0, tactics.CannotWin(p, game.X) && tactics.CannotWin(p, game.O)
}

// evaluate returns a position as the child of the move that led to it.
func (s *Searcher) evaluate(p *game.Position, last game.Move) child {
	if score, over := outcome(p); over {
		return newChild(last, -score, settled)
	}
	e := s.evaluation(p)
	return childOf(last, &e)
}

func (s *Searcher) evaluation(p *game.Position) nnue.Evaluation {
	var accumulator nnue.Accumulator
	var batch [1]nnue.Evaluation
	s.Network.Evaluate(&batch, &accumulator, p, nil)
	return batch[0]
}

// Static returns a position's score from the evaluation alone, and whether static tests settle it.
func (s *Searcher) Static(p *game.Position) (score Score, over bool) {
	c := s.evaluate(p, 0)
	return -c.score(), c.doubt() == settled
}

// View returns the value network's outputs for a position, and about the most that a search may find
// the move to it worth. It reports false if static tests settle the position.
func (s *Searcher) View(p *game.Position) (view nnue.View, most Score, open bool) {
	if _, over := outcome(p); over {
		return nnue.View{}, 0, false
	}
	e := s.evaluation(p)
	c := childOf(0, &e)
	return nnue.ViewOf(&e), c.score() + (leastMiss+misses[c.doubt()])*3/2, true
}

// Glance returns each move's score from the evaluation alone. It is no search, and does not answer to the meter.
func (s *Searcher) Glance(p *game.Position, moves []game.Move) []Score {
	scores := make([]Score, len(moves))
	for i, m := range moves {
		next := p.After(m)
		scores[i] = s.evaluate(&next, m).score()
	}
	return scores
}

func (s *Searcher) setRoot(p *game.Position, playing bool) child {
	root, rootSalt := s.evaluate(p, 0), salt
	if s.contempt = 0; playing && drawish(p.Rules()) {
		s.contempt, rootSalt = contemptAt(p.Ply()), playerSalts[p.ToMove()]
	}
	s.position.ResetForSurvey(p, s.Network, rootSalt)
	// On a fresh page, what the memo loses does not depend on earlier searches.
	s.page = page{}
	s.rootPly, s.rootDoubt, s.stack[0].lineLength = p.Ply(), root.doubt(), 0
	s.shortPruned, s.shortPrunedPerPly = shortMargins(p.Ply())
	return root
}

// ScoreMove searches one move so many plies deep, the move included. The guess
// only saves time. It reports false if the meter stopped it.
func (s *Searcher) ScoreMove(p *game.Position, m game.Move, plies int, guess Score) (Result, bool) {
	s.setRoot(p, false)
	s.meter.Tick()
	next := p.After(m)
	c := s.evaluate(&next, m)
	score := s.aspire(plies, guess, func(alpha, beta Score) Score { return s.descend(0, c, s.depthOf(plies)-onePly, alpha, beta) })
	s.stack[0].setLine(m, &s.stack[1])
	return Result{Score: score, Line: s.line(), Depth: plies}, !s.meter.Stopped()
}

// Deepen searches an ongoing position ever deeper for its best move, until the
// meter stops it, the depth is reached, or deeper says no to a finished depth.
func (s *Searcher) Deepen(p *game.Position, maxDepth int, deeper func(Result) bool) Result {
	if score, over := outcome(p); over {
		return Result{Score: score, Line: []game.Move{obviousMove(p)}, Depth: 1}
	}
	prior, penalty := s.setRoot(p, s.Playing), Score(0)
	if s.contempt != 0 {
		e := s.evaluation(p)
		penalty = s.drawPenalty(prior.score(), &e)
	}
	best, score := Result{Score: -prior.score()}, -prior.score()-penalty
	prior = prior.with(-score)
	maxDepth = min(maxDepth, game.MaxPlies)
	defer s.deepening.Store(0)
	for plies := 1; plies <= maxDepth; plies++ {
		if s.Lead != nil {
			plies = min(max(plies, int(s.Lead.deepening.Load())+1), maxDepth)
		}
		s.deepening.Store(int32(plies))
		score = s.aspire(plies, score, func(alpha, beta Score) Score { return s.search(0, s.depthOf(plies), alpha, beta, prior) })
		if s.meter.Stopped() {
			break
		}
		// Contempt chooses the move, but is no part of the estimate.
		if best = (Result{Score: score, Line: s.line(), Depth: plies}); !score.SeenToEnd() {
			best.Score += penalty
		}
		if !deeper(best) {
			break
		}
	}
	// A move that beat the window is the best known, even if its depth is unfinished.
	if best.Line = s.line(); best.Depth == 0 {
		moves := p.Moves()
		scores := s.Glance(p, moves)
		first := slices.Index(scores, slices.Max(scores))
		best.Score, best.Line = scores[first], moves[first:first+1]
	}
	return best
}

// obviousMove plays a position that outcome has settled.
func obviousMove(p *game.Position) game.Move {
	if tactics.CanWinNow(p) {
		return tactics.WinningMove(p)
	}
	return tactics.AnyMove(p)
}

// aspire runs a search in a narrow window around the guess, and widens the
// window until the score falls inside.
func (s *Searcher) aspire(plies int, guess Score, search func(alpha, beta Score) Score) Score {
	const firstPlies, leastWidth, missesPerWidth = 4, 3, 11
	alpha, beta, width := -infinity, infinity, leastWidth+misses[s.rootDoubt]/missesPerWidth
	if plies >= firstPlies && !guess.SeenToEnd() {
		alpha, beta = guess-width, guess+width
	}
	for {
		score := search(alpha, beta)
		width *= 2
		switch {
		case s.meter.Stopped():
			return 0
		case score <= alpha:
			alpha = max(score-width, -infinity)
		case score >= beta:
			beta = min(score+width, infinity)
		default:
			return score
		}
	}
}

func (s *Searcher) line() []game.Move {
	return slices.Clone(s.stack[0].line[:s.stack[0].lineLength])
}
