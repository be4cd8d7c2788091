package estimate

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// contest is the state of the search among one node's moves.
type contest struct {
	ply, depth  int
	alpha, beta Score
	principal   bool
	best        Score
	bestMove    game.Move
}

// attempt is a move, and how it is to be searched.
type attempt struct {
	move      game.Move
	first     bool
	reduction int8
	// evaluation is that of the position after the move, or unknown.
	evaluation Score
}

const (
	// evaluatedFrom is the depth from which moves are ordered by the network.
	evaluatedFrom = 3
	// dividedFrom is the depth from which threads keep out of each other's nodes.
	dividedFrom = 4

	// A move whose evaluation falls short of alpha is reduced by a ply for each
	// shortfallPerPly, and skipped if it falls short by more than the margin.
	shortfallPerPly = 35
	skipMargin      = 20
	skipPerPly      = 30
)

// searchMoves returns the node's score, and the best move if one beat alpha.
func (s *Searcher) searchMoves(ply, depth int, alpha, beta Score, tableMove game.Move) (Score, game.Move) {
	f := &s.stack[ply]
	s.advance(ply)
	c := contest{ply: ply, depth: depth, alpha: alpha, beta: beta, principal: beta-alpha > 1, best: -infinity, bestMove: game.NoMove}
	moves, putOff := f.generate(tableMove), f.putOff[:0]
	evaluated := false
	for i := range moves {
		pickBest(moves[i:])
		if !evaluated && depth >= evaluatedFrom && moves[i].rank() != tableMoveRank && s.uses(NetworkOrder) {
			s.rankByEvaluation(ply, depth, moves[i:])
			pickBest(moves[i:])
			evaluated = true
		}
		a, worthwhile := s.plan(&c, moves[i], i, evaluated)
		if !worthwhile {
			break
		}
		next := s.play(ply, a.move)
		if depth > 1 && !evaluated {
			s.table.Prefetch(next.position.Key().Xor(salt))
		}
		if s.Claims != nil && depth >= dividedFrom && i > 0 && s.Claims.Claimed(next.position.Key()) {
			putOff = append(putOff, a)
		} else if s.try(&c, a) {
			return c.best, c.bestMove
		}
	}
	for _, a := range putOff {
		if s.play(ply, a.move); s.try(&c, a) {
			break
		}
	}
	return c.best, c.bestMove
}

// plan decides how deeply to search a move that so many were tried before. It
// reports false if neither this move nor any later one is worth a search.
func (s *Searcher) plan(c *contest, r rankedMove, tried int, evaluated bool) (attempt, bool) {
	a := attempt{move: r.move(), first: tried == 0, evaluation: unknown}
	if evaluated {
		a.evaluation = -Score(r.rank())
	}
	if a.first {
		return a, true
	}
	reduction := int(lateness[min(c.depth, 31)][min(tried, 31)])
	if shortfall := int(c.alpha + a.evaluation); evaluated && shortfall > 0 && !c.alpha.SeenToEnd() && c.best > -seenWin {
		if !c.principal && shortfall > skipMargin+skipPerPly*c.depth && s.uses(Futility) {
			c.best = max(c.best, -a.evaluation)
			return a, false
		}
		reduction += min(shortfall/shortfallPerPly, 3)
	}
	if c.principal {
		reduction--
	}
	if s.uses(Reductions) {
		a.reduction = int8(max(min(reduction, c.depth-1), 0))
	}
	return a, true
}

// lateness is the reduction by depth and by the number of moves tried before.
var lateness = func() (table [32][32]int8) {
	for depth := 2; depth < len(table); depth++ {
		for tried := 1; tried < len(table[depth]); tried++ {
			table[depth][tried] = int8(0.5 + math.Log(float64(depth))*math.Log(float64(tried+1))/2.5)
		}
	}
	return table
}()

// try searches the move, which is already played in the next frame, and reports
// whether the contest is over.
func (s *Searcher) try(c *contest, a attempt) bool {
	next := &s.stack[c.ply+1]
	claimed := s.Claims != nil && c.depth >= dividedFrom && s.Claims.Claim(next.position.Key())
	score := s.searchAttempt(c, a)
	if claimed {
		s.Claims.Release(next.position.Key())
	}
	if s.meter.Stopped() {
		return true
	}
	c.best = max(c.best, score)
	if score > c.alpha {
		c.alpha, c.bestMove = score, a.move
		if c.principal {
			s.stack[c.ply].setLine(a.move, next)
		}
	}
	return score >= c.beta
}

// searchAttempt gives any but the first move a full search only once it has beaten
// alpha in a reduced one with a null window.
func (s *Searcher) searchAttempt(c *contest, a attempt) Score {
	ply, depth := c.ply+1, c.depth-1
	if !a.first {
		score := -s.search(ply, depth-int(a.reduction), -c.alpha-1, -c.alpha, a.evaluation)
		if score > c.alpha && a.reduction > 0 {
			score = -s.search(ply, depth, -c.alpha-1, -c.alpha, a.evaluation)
		}
		if score <= c.alpha || score >= c.beta {
			return score
		}
	}
	return -s.search(ply, depth, -c.beta, -c.alpha, a.evaluation)
}
