package grow

import (
	"cmp"
	"math"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
)

// A book grows where lines cost least, as in Lincke's drop-out expansion. Each ply
// costs a little, and each move what it gives away, so the main lines run deepest.
const (
	plyCost = 0.4
	// provedCost keeps the lines of a certificate, where all replies look alike, from filling the book.
	provedCost = 0.5
)

// tariff prices what a move gives away, in logits of the expected score. Near 50% a logit is 25 points.
type tariff struct{ perLogit, most float64 }

// The side that uses the book keeps to the best moves, and its opponent need not.
// Even a blunder gets an answer, if it comes early.
var ownTariff, opponentTariff = tariff{perLogit: 40, most: 3.5}, tariff{perLogit: 8, most: 2}

// leaf is a position that the book could take next.
type leaf struct {
	position game.Position
	cost     float64
	// rank counts the book's positions that cost less.
	rank int
}

type exit struct {
	from *node
	move game.Move
	cost float64
}

// frontier returns the cheapest leaves, at most so many.
func (t *tree) frontier(count int) (leaves []leaf) {
	if len(t.nodes) == 0 {
		canonical, _ := t.root.Canonical()
		return []leaf{{position: canonical}}
	}
	t.carryBack()
	exits, costs := t.price()
	slices.SortStableFunc(exits, func(a, b exit) int { return cmp.Compare(a.cost, b.cost) })
	slices.Sort(costs)
	taken := map[game.Position]bool{}
	for _, e := range exits {
		if len(leaves) == count {
			break
		}
		if next := canonicalAfter(&e.from.position, e.move); !taken[next] {
			rank, _ := slices.BinarySearch(costs, e.cost)
			leaves, taken[next] = append(leaves, leaf{next, e.cost, rank + len(leaves)}), true
		}
	}
	return leaves
}

// price returns the moves that lead out of the book, and the costs of the positions in it.
func (t *tree) price() (exits []exit, costs []float64) {
	for _, n := range t.nodes {
		if n.costs = [2]float64{}; n.parents > 0 {
			n.costs = [2]float64{math.Inf(1), math.Inf(1)}
		}
	}
	for _, nodes := range t.byPly {
		for _, n := range nodes {
			costs = append(costs, slices.Min(n.costs[:]))
			best, mover := n.bestEstimate(), n.position.ToMove()
			for i, l := range n.links {
				after := n.costs
				after[mover] += l.cost(n.Values[i], best, ownTariff)
				after[mover.Other()] += l.cost(n.Values[i], best, opponentTariff)
				switch cost := slices.Min(after[:]); {
				case l.child != nil:
					l.child.costs = [2]float64{min(l.child.costs[0], after[0]), min(l.child.costs[1], after[1])}
				case !math.IsInf(cost, 1):
					exits = append(exits, exit{n, l.move, cost})
				}
			}
		}
	}
	return exits, costs
}

// bestEstimate passes over a proved win, beside which all other moves would look alike.
func (n *node) bestEstimate() (best book.Value) {
	for _, v := range n.Values {
		if !isDecided(v) {
			best = max(best, v)
		}
	}
	return best
}

// cost is infinite where there is nothing more to estimate. That is not so within a
// certificate, since the winner may stray from it.
func (l *link) cost(value, best book.Value, t tariff) float64 {
	switch {
	case l.certified:
		return plyCost + provedCost
	case l.ends || isDecided(value) || value == book.Drawn && l.child == nil:
		return math.Inf(1)
	}
	return plyCost + min(t.perLogit*(logit(best)-logit(value)), t.most)
}

func logit(v book.Value) float64 { return math.Log(float64(v) / float64(book.Won-v)) }
