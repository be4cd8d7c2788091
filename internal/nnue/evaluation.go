package nnue

import "github.com/uttt-analyze/uttt-analyze/game"

// Evaluation is one position's way through the network. Most positions are
// leaves, so it starts from the parent's accumulator and needs none of its own.
type Evaluation struct {
	// The vector code keeps the products here, until the hidden layers take their place.
	hidden1 [Hidden1]int16
	hidden2 [Hidden2]int16
	_       [Pairs - Hidden1 - Hidden2]int16
	// Output is set by Forward.
	Output Output
	// added and removed are the baked rows that turn the accumulator into the first layer.
	added   [6]uint32
	removed uint32
	_       uint32 // fills the cache line
}

// prepare sets up the evaluation of p, given the accumulator from before the
// move in the board that led to it. Given p's own accumulator, any board will do.
// The race is as for PatternsOf.
func (n *Network) prepare(e *Evaluation, before *Accumulator, p *game.Position, board int, r *Race) {
	side := p.ToMove() & 1
	boards := &before.boards[side]
	changed := n.BoardRow(board, PatternOf(p, side, board))
	forced := WhileForced(boards[p.Forced()&15])
	if p.Forced() == board {
		forced = WhileForced(changed)
	}
	if p.Forced() == game.Free {
		forced = FreeMoveRow
	}
	e.SetBoards(boards[board&15], changed, forced)
	mine, theirs, moves, standing := overviews(p, r)
	n.SetOverviews(e, mine, theirs, moves, standing)
}

// Evaluate evaluates one position from nothing. The accumulator is scratch.
func (n *Network) Evaluate(e *[1]Evaluation, a *Accumulator, p *game.Position, r *Race) {
	for {
		wipes := n.Wipes()
		n.refresh(a, p)
		n.prepare(&e[0], a, p, 0, r)
		if n.Forward(e[:], &a.sums[p.ToMove()&1]); n.Wipes() == wipes {
			return
		}
	}
}

// SetBoards sets half of an evaluation up: the rows of the move's board before and after it, and of the forced board.
func (e *Evaluation) SetBoards(before, after, forced uint32) {
	e.removed, e.added[0], e.added[1] = before, after, forced
}

// SetOverviews sets the other half up.
func (n *Network) SetOverviews(e *Evaluation, mine, theirs, moves, standing Pattern) {
	index := &n.index
	a, b := index[myLines][mine&patternMask].Load(), index[theirLines][theirs&patternMask].Load()
	c, d := index[choices][moves&patternMask].Load(), index[race][standing&patternMask].Load()
	e.added[2], e.added[3], e.added[4], e.added[5] = a, b, c, d
	if int32((a-1)|(b-1)|(c-1)|(d-1)) < 0 {
		n.bakeOverviews(e, mine, theirs, moves, standing)
	}
}

//go:noinline
func (n *Network) bakeOverviews(e *Evaluation, mine, theirs, moves, standing Pattern) {
	e.added[2], e.added[3], e.added[4], e.added[5] = n.row(myLines, mine), n.row(theirLines, theirs), n.row(choices, moves), n.row(race, standing)
}

// Forward computes evaluations that were set up from one sum, that of the side
// to move in them. Several at once take less time each.
func (n *Network) Forward(batch []Evaluation, before *Row) {
	if len(batch) > 0 {
		forward(batch, &n.head, before, n.baked)
	}
}
