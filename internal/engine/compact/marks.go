package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// What a mark would do in a board follows from tables that stay in the processor's
// first cache. The marks of a decided board are kept too, but mean nothing.

// captures returns the cells that win a board for the side, which sees the big board so.
func (c *Position) captures(me game.Side, big bigBoard, board int) game.Mask {
	return c.marks[me&1][board&15].Completions() & c.empty[board&15] & -game.Mask(big>>(myThreats+board&15)&1)
}

// builds returns the cells of an undecided board that are on an open line with a mark of the side's.
func (c *Position) builds(me game.Side, board int) game.Mask {
	return (tactics.LinesMeeting(c.marks[me&1][board&15]) &^ tactics.LinesMeeting(c.marks[me&1^1][board&15])).Boards() & c.empty[board&15]
}

// spoilers returns the cells of an undecided board that block all the opponent's lines in it.
func (c *Position) spoilers(me game.Side, board int) game.Mask {
	return soleBoards[game.Full&^c.marks[me&1][board&15]] & c.empty[board&15]
}

// candidates is tactics.Candidates, given a danger.
func (c *Position) candidates(shut, danger game.Mask, me game.Side, board int) game.Mask {
	empty := c.empty[board&15]
	return tactics.SafeCells(c.rules, board, empty, c.marks[me&1][board&15].Completions()&empty, c.marks[me&1^1][board&15].Completions()&empty, shut, danger)
}

// worthTrying is tactics.Candidates, unless the question ends too soon for the others to lose.
func (c *Position) worthTrying(f *frame, big bigBoard, board int) game.Mask {
	danger := big.danger()
	if danger == 0 || f.plies < skippedLoss {
		return c.empty[board&15]
	}
	return c.candidates(big.set(shutBoards), danger, f.toMove, board)
}
