package estimate

import "github.com/uttt-analyze/uttt-analyze/game"

// node is the state of the search among one position's moves.
type node struct {
	ply         int
	depth       depth
	alpha, beta Score
	principal   bool
	children    []child
	best        Score
	// bestMove is set once a move has beaten alpha.
	bestMove game.Move
}

// dividedFrom is the depth from which threads keep out of each other's nodes.
const dividedFrom = 4 * onePly

// depthSlack is how much shallower than a node its entry may be, and still answer for it.
const depthSlack depth = 22

// search is fail-soft alpha-beta: a result at or below alpha is an upper bound,
// one at or above beta a lower bound, and any other is the value. Static tests
// must not settle the position, and prior is its place among its parent's children.
func (s *Searcher) search(ply int, d depth, alpha, beta Score, prior child) Score {
	key := s.position.Key()
	n := node{ply: ply, depth: d, alpha: alpha, beta: beta, principal: beta-alpha > 1, best: -infinity, bestMove: game.NoMove}
	// The table's answer is long on the way from memory. Below a new node it is nearly always no, so the wait is put to use.
	var moves listing
	listed := ply > 0 && s.stack[ply-1].isNew
	if listed {
		moves = s.listMoves()
	}
	known, hit := s.probe(key)
	if hit && !n.principal && known.depth+depthSlack >= d && known.cuts(alpha, beta) {
		return known.score
	}
	list, first := &s.stack[ply].children, game.NoMove
	if hit && s.uses(Recall) {
		n.children, first = s.memo.recall(known.record, key, list)
	}
	if len(n.children) == 0 {
		if !listed {
			moves = s.listMoves()
		}
		n.children = s.expand(ply, prior, moves)
	}
	order(n.children, first)
	s.stack[ply].isNew = !hit
	claimed := s.Claims != nil && d >= dividedFrom && s.Claims.Claim(key)
	s.searchChildren(&n)
	if claimed {
		s.Claims.Release(key)
	}
	if s.meter.Stopped() {
		return 0
	}
	result := entry{score: n.best, depth: d, bound: atLeast | atMost, record: s.memo.keep(&s.page, key, list, len(n.children), n.bestMove)}
	if n.best >= beta {
		result.bound = atLeast
	} else if n.best <= alpha {
		result.bound = atMost
	}
	s.save(key, result)
	return n.best
}

func (s *Searcher) searchChildren(n *node) {
	putOff := s.stack[n.ply].putOff[:0]
	for i, c := range n.children {
		if s.Claims != nil && i > 0 && n.depth > dividedFrom && s.Claims.Claimed(s.position.KeyAfter(c.move())) {
			putOff = append(putOff, uint8(i))
		} else if s.try(n, i) {
			return
		}
	}
	for _, i := range putOff {
		if s.try(n, int(i)) {
			return
		}
	}
}

// try searches a child, and reports whether that ends the node's search.
func (s *Searcher) try(n *node, i int) bool {
	c := n.children[i]
	score := s.scoreChild(n, i)
	if s.meter.Stopped() {
		return true
	}
	// A bound corrects the child's score only if it rules that score out.
	thought := c.score()
	if score > n.alpha && score > thought || score < n.beta && score < thought {
		n.children[i] = s.corrected(c, score)
	}
	n.best = max(n.best, score)
	if score > n.alpha {
		n.alpha, n.bestMove = score, c.move()
		if n.principal {
			s.stack[n.ply].setLine(c.move(), &s.stack[n.ply+1])
		}
	}
	return score >= n.beta
}

// descend returns the mover's score of a child that is searched to a depth.
func (s *Searcher) descend(ply int, c child, d depth, alpha, beta Score) Score {
	s.stack[ply+1].lineLength = 0
	if s.isLeaf(c, d) || s.meter.Tick() {
		return c.score()
	}
	s.table.Prefetch(s.position.KeyAfter(c.move()))
	s.position.Play(c.move())
	score := -s.search(ply+1, d, -beta, -alpha, c)
	s.position.Undo()
	return score
}
