package estimate

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Contest searches some moves for the best of them, so many plies deep, which takes a fraction of what
// a score for each would. It starts from their earlier results. The others keep theirs, with
// the score lowered where the search has ruled it out. It reports false if the meter stopped it
// before any move had overtaken the earlier best.
func (s *Searcher) Contest(p *game.Position, earlier []Result, plies int) (best Result, others []Result, ok bool) {
	s.setRoot(p, false)
	children := s.stack[0].children.first(0)
	for _, r := range earlier {
		s.meter.Tick()
		next := p.After(r.Line[0])
		children = append(children, s.evaluate(&next, r.Line[0]).with(r.Score))
	}
	favourite := slices.Max(children)
	leader := favourite.move()
	// This root stays out of the table, since it may lack some of the position's moves.
	score := s.aspire(plies, favourite.score(), func(alpha, beta Score) Score {
		order(children, leader)
		root := node{depth: s.depthOf(plies), alpha: alpha, beta: beta, principal: true, children: children, best: -infinity, bestMove: leader}
		s.searchChildren(&root)
		leader = root.bestMove
		return root.best
	})
	if s.meter.Stopped() {
		if leader == favourite.move() {
			return Result{}, nil, false
		}
		lead(children, leader)
		score = children[0].score()
	}
	best = Result{Score: score, Line: s.line(), Depth: plies}
	for _, r := range earlier {
		if r.Line[0] != leader {
			lead(children, r.Line[0])
			r.Score = children[0].score()
			others = append(others, r.Behind(best))
		}
	}
	return best, others, true
}

// Behind returns the result with a score below that of a move which a deeper search prefers.
func (r Result) Behind(best Result) Result {
	r.Score = min(r.Score, best.Score-1)
	return r
}
