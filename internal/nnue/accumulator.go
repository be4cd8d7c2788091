package nnue

import "github.com/uttt-analyze/uttt-analyze/game"

// Accumulator is the first layer of one position as each side would see it,
// without the parts for the forced board and the overviews.
type Accumulator struct {
	sums [2]Row
	// boards holds each board's baked row. It is padded to keep an array of these on cache lines.
	boards [2][16]uint32
}

// Refresh computes the position's accumulator from nothing.
func (n *Network) Refresh(a *Accumulator, p *game.Position) {
	rows := &n.baked
	for side := range a.sums {
		sum := &a.sums[side]
		*sum = n.weights.Rows[RulesInput(p.Rules())]
		for board := range 9 {
			at := n.lookup(board, patternOf(p, game.Side(side), board))
			a.boards[side][board] = at
			update(sum, sum, &rows[at], &rows[unbaked])
		}
	}
}

// Advance computes the accumulator of p, which a move in the board has made of
// the position that before belongs to.
func (n *Network) Advance(a, before *Accumulator, p *game.Position, board int) {
	rows := &n.baked
	a.boards = before.boards
	for side := range a.sums {
		at := n.lookup(board, patternOf(p, game.Side(side), board))
		a.boards[side][board&15] = at
		update(&a.sums[side], &before.sums[side], &rows[at], &rows[before.boards[side][board&15]])
	}
}
