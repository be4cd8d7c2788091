package nnue

import "github.com/uttt-analyze/uttt-analyze/game"

// Accumulator is the first layer of one position as each side would see it,
// without the forced board's part.
type Accumulator struct {
	sums   [2]Row
	boards [2][9]uint32
}

// Refresh computes the position's accumulator from nothing.
func (n *Network) Refresh(a *Accumulator, p *game.Position) {
	rows := n.baked.Items
	for side := range a.sums {
		sum := &a.sums[side]
		*sum = rows[firstRules+variant(p.Rules())].always
		for board := range 9 {
			at := n.lookup(board, PatternOf(p, game.Side(side), board))
			a.boards[side][board] = at
			update(sum, sum, &rows[at].always, &rows[unbaked].always)
		}
	}
}

// Advance computes the accumulator of p, which a move in the board has made of
// the position that before belongs to.
func (n *Network) Advance(a, before *Accumulator, p *game.Position, board int) {
	rows := n.baked.Items
	a.boards = before.boards
	for side := range a.sums {
		at := n.lookup(board, PatternOf(p, game.Side(side), board))
		a.boards[side][board] = at
		update(&a.sums[side], &before.sums[side], &rows[at].always, &rows[before.boards[side][board]].always)
	}
}

// Evaluate runs the network on p, given the accumulator from before the move in
// the board that led to it. Most positions are leaves and never need their own.
// Given p's own accumulator, any board will do.
func (n *Network) Evaluate(out *Output, before *Accumulator, p *game.Position, board int) {
	rows, side := n.baked.Items, p.ToMove()&1
	changed := n.lookup(board, PatternOf(p, side, board))
	forced := uint32(freeMove)
	if p.Forced() == board {
		forced = changed
	} else if p.Forced() != game.Free {
		forced = before.boards[side][p.Forced()]
	}
	forward(out, n.head, &before.sums[side], &rows[changed].always, &rows[before.boards[side][board]].always, &rows[forced].forced)
}
