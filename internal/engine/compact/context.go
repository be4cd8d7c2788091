package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// Contexts are hashes of parts of a position, which its like share: the big board with the forced board's
// number, and the claims and hopes with the forced board, and with that of the last move.
type Contexts [3]uint32

// Contexts sets those of the position in hand, which must not be the root.
func (c *Position) Contexts(to *Contexts) {
	f := &c.frames[c.ply]
	me := f.toMove & 1
	f.setContexts(to, f.big[me].bigBoard, f.move, c.patterns[me][f.move.Board()], c.patterns[me][f.move.Cell()])
}

// ContextsAfter sets what Contexts would after a legal move.
func (c *Position) ContextsAfter(move game.Move, to *Contexts) {
	f := &c.frames[c.ply]
	them, board := f.toMove&1^1, move.Board()
	old, target := c.patterns[them][board], c.patterns[them][move.Cell()]
	s := c.boards.of[(old+theirSteps.in(old)[move.Cell()])&patternMask]
	if move.Cell() == board {
		target = s.pattern()
	}
	c.frames[c.ply+1].setContexts(to, f.big[them].bigBoard.with(board, s), move, s.pattern(), target)
}

// setContexts goes field by field, since copying what was just written stalls the processor.
func (f *frame) setContexts(to *Contexts, big bigBoard, move game.Move, last, target nnue.Pattern) {
	whole, plan := big.hash(f.attacking), (big & claimsAndHopes).hash(f.attacking)
	// All free moves are alike.
	forcing := uint64(big>>(shutBoards+move.Cell())&1) - 1
	sentTo := uint64(move.Cell()+1) & forcing
	to[0] = mixed(whole + sentTo)
	to[1] = mixed(plan + sentTo + 16 + uint64(target)<<8&forcing)
	to[2] = mixed(plan + uint64(move.Board()) + 32 + uint64(last)<<8)
}
