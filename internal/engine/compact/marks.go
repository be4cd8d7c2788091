package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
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

// candidates is tactics.CandidatesGiven a danger.
func (c *Position) candidates(shut, danger game.Mask, me game.Side, board int) game.Mask {
	empty := c.empty[board&15]
	threatened := c.marks[me&1^1][board&15].Completions() & empty
	if threatened == 0 {
		threatened = c.spoilers(me^1, board)
	}
	return tactics.SafeCells(c.rules, board, empty, c.marks[me&1][board&15].Completions()&empty, threatened, shut, danger)
}

// worthTrying returns the cells that do not let the opponent into the danger.
func (c *Position) worthTrying(f *frame, shut, danger game.Mask, board int) game.Mask {
	if danger == 0 {
		return c.empty[board&15]
	}
	return c.candidates(shut, danger, f.toMove, board)
}

// danger returns the opponent's deciders and clinchers, unless the question ends too soon
// for them. It also returns the most that a move scores which is not worth trying.
func (c *Position) danger(f *frame, big view) (game.Mask, proved.Score) {
	if f.plies < skippedLoss {
		return 0, proved.LossIn(f.plies)
	}
	danger, clinchers := big.danger(), f.theirClinch.opponents(big)
	if clinchers&^danger == 0 {
		return danger, proved.LossIn(skippedLoss)
	}
	return danger | clinchers, c.clinched(f, false)
}
