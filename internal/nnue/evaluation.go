package nnue

import "github.com/uttt-analyze/uttt-analyze/game"

// Evaluation is one position's way through the network. Most positions are
// leaves, so it starts from the parent's accumulator and needs none of its own.
type Evaluation struct {
	// The vector code keeps the inputs of the layer that it is computing here.
	_ [Pairs]int16
	// Output is set by Run.
	Output Output
	// added and removed are the baked rows that turn the accumulator into the first layer.
	added   [5]uint32
	removed uint32
	_       [2]uint32 // fills the cache line
}

// Prepare sets up the evaluation of p, given the accumulator from before the
// move in the board that led to it. Given p's own accumulator, any board will do.
func (n *Network) Prepare(e *Evaluation, before *Accumulator, p *game.Position, board int) {
	side := p.ToMove() & 1
	boards := &before.boards[side]
	changed := n.lookup(board, patternOf(p, side, board))
	forced := boards[p.Forced()&15] + whenForced
	if p.Forced() == board {
		forced = changed + whenForced
	}
	if p.Forced() == game.Free {
		forced = freeMove
	}
	e.removed, e.added[0], e.added[1] = boards[board&15], changed, forced
	e.added[2] = n.lookup(myLines, linesPattern(p, side))
	e.added[3] = n.lookup(theirLines, linesPattern(p, side^1))
	e.added[4] = n.lookup(choices, choicesPattern(p))
}

// Run computes evaluations that were prepared from one accumulator, for positions
// with the given side to move. Several at once take less time each.
func (n *Network) Run(batch []Evaluation, before *Accumulator, toMove game.Side) {
	if len(batch) > 0 {
		forward(batch, &n.weights.Head, &before.sums[toMove&1], n.baked[:])
	}
}
