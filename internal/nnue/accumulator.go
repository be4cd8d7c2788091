package nnue

import "github.com/uttt-analyze/uttt-analyze/game"

// Accumulator is the first layer of one position as each side would see it,
// without the parts for the forced board and the overviews.
type Accumulator struct {
	sums [2]Row
	// boards holds each board's baked row. It is padded to keep an array of these on cache lines.
	boards [2][16]uint32
}

// refresh computes the position's accumulator from nothing.
func (n *Network) refresh(a *Accumulator, p *game.Position) {
	for side := range a.sums {
		for board := range 9 {
			a.boards[side][board] = n.BoardRow(board, PatternOf(p, game.Side(side), board))
		}
		n.Sum(&a.sums[side], p.Rules(), a.boards[side][:9])
	}
}

// Sum sets one side's first layer from the rows of the boards.
func (n *Network) Sum(sum *Row, rules game.Rules, boards []uint32) {
	sumRows(sum, &n.weights.Rows[RulesInput(rules)], n.baked, boards)
}

// Replace sets a sum to the one before, with one row in place of another.
func (n *Network) Replace(sum, before *Row, removed, added uint32) {
	update(sum, before, &n.baked[added], &n.baked[removed])
}
