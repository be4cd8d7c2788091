package estimate

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// Result is a score for the side to move, and the line that the search expects.
type Result struct {
	Score Score
	Line  []game.Move
	Depth int
}

// Glance returns each move's score from the evaluation alone.
func (s *Searcher) Glance(p *game.Position, moves []game.Move) []Score {
	s.setRoot(p)
	scores := make([]Score, len(moves))
	for i, m := range moves {
		// A glance is no search, and does not answer to the meter.
		s.stack[1].position, s.stack[1].last = p.After(m), m
		score, over := outcome(&s.stack[1].position, 1)
		if !over {
			score = s.evaluate(1)
		}
		scores[i] = -score
	}
	return scores
}

// ScoreMove searches one move so many plies deep, the move included. The guess
// only saves time. It reports false if the meter stopped it.
func (s *Searcher) ScoreMove(p *game.Position, m game.Move, depth int, guess Score) (Result, bool) {
	s.setRoot(p)
	score := s.aspire(depth, guess, func(alpha, beta Score) Score {
		next := s.play(0, m)
		score := -s.search(1, depth-1, -beta, -alpha, unknown)
		s.stack[0].setLine(m, next)
		return score
	})
	return s.result(score, depth), !s.meter.Stopped()
}

// Deepen searches an ongoing position ever deeper for its best move, until the
// meter stops it, the depth is reached, or deeper says no to a finished depth.
func (s *Searcher) Deepen(p *game.Position, maxDepth int, deeper func(Result) bool) Result {
	if score, over := outcome(p, 0); over {
		return Result{Score: score, Line: []game.Move{obviousMove(p)}, Depth: 1}
	}
	moves := p.Moves()
	scores := s.Glance(p, moves)
	first := slices.Index(scores, slices.Max(scores))
	best := Result{Score: scores[first], Line: moves[first : first+1]}
	root := &s.stack[0]
	for depth := 1; depth <= min(maxDepth, game.MaxPlies); depth++ {
		score := s.aspire(depth, best.Score, func(alpha, beta Score) Score {
			score, move := s.searchMoves(0, depth, alpha, beta, best.Line[0])
			// A move that beat the window is the best known, even if time ends now.
			if move != game.NoMove {
				best.Line = append(best.Line[:0:0], root.line[:root.lineLength]...)
			}
			return score
		})
		if s.meter.Stopped() {
			break
		}
		best.Score, best.Depth = score, depth
		if !deeper(best) {
			break
		}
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
func (s *Searcher) aspire(depth int, guess Score, search func(alpha, beta Score) Score) Score {
	const firstDepth, firstWidth = 4, 30
	alpha, beta, width := -infinity, infinity, Score(firstWidth)
	if s.uses(Aspiration) && depth >= firstDepth && !guess.SeenToEnd() {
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

func (s *Searcher) result(score Score, depth int) Result {
	root := &s.stack[0]
	return Result{Score: score, Line: slices.Clone(root.line[:root.lineLength]), Depth: depth}
}
