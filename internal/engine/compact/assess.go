package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// assess judges a child, whose side to move sees the big board so and was sent to a board. If
// static tests answer the frame's question, it returns the bound on the score that does. A
// defender's win counts as a draw. Otherwise it gives the evaluation its overviews.
func (c *Position) assess(f *frame, big bigBoard, sentTo int, e *nnue.Evaluation) (proved.Score, bool) {
	o := c.outline(big)
	if o.ends&f.ends != 0 {
		if score, ok := c.ending(f, o.ends&f.ends); ok {
			return score, true
		}
	}
	here, shut := game.Mask(1)<<(sentTo&15), big.set(shutBoards)
	if here&shut != 0 {
		return c.assessFree(f, big, o, e)
	}
	if here&o.deciders != 0 {
		return f.winIn(1), true
	}
	s := &c.boards.of[c.patterns[f.toMove&1][sentTo&15]&patternMask]
	safe := s.empty &^ o.fatal
	if safe == 0 || here&o.danger != 0 {
		if safe = c.candidates(shut, o.danger, f.toMove, sentTo); safe == 0 {
			return f.lossIn(skippedLoss), true
		}
	}
	var suspects game.Mask
	trap := 0
	if o.deciders != 0 {
		// These are the targets with no safe reply, with under two, and with under three.
		short := uint32(safe&^shut) * (1 | 1<<9 | 1<<18) &^ c.replies(o.deciders|shut)
		suspects, trap = game.Mask(short)&game.Full, 1+count(short != 0)+count(short<<14 != 0)+count(short<<23 != 0)
	}
	choices := nnue.Choices(safe, s.captures, shut, big.set(theirThreats), o.danger, trap)
	if c.limited {
		if score, ok := c.race(f, big, o, here, choices, e); ok {
			return score, true
		}
	} else if c.guide != nil {
		c.guide.SetOverviews(e, o.myLines, o.theirLines, choices, f.openRace)
	}
	if here&(o.sharp|o.spoilable) != 0 {
		suspects |= c.finishers(f, big, o, sentTo) & safe
	}
	if suspects == 0 {
		return 0, false
	}
	return c.finish(f, big, sentTo, suspects)
}

// assessFree is assess for a free move.
func (c *Position) assessFree(f *frame, big bigBoard, cached *outline, e *nnue.Evaluation) (proved.Score, bool) {
	o, shut := *cached, big.set(shutBoards)
	if o.deciders != 0 {
		return f.winIn(1), true
	}
	for boards := game.Full &^ shut; o.danger != 0 && c.candidates(shut, o.danger, f.toMove, boards.First()) == 0; {
		if boards &= boards - 1; boards == 0 {
			return f.lossIn(skippedLoss), true
		}
	}
	if c.limited {
		if score, ok := c.race(f, big, &o, game.Full&^shut, o.freeChoices, e); ok {
			return score, true
		}
	} else if c.guide != nil {
		c.guide.SetOverviews(e, o.myLines, o.theirLines, o.freeChoices, f.openRace)
	}
	for boards := (o.sharp | o.spoilable) &^ shut; boards != 0; boards &= boards - 1 {
		board := boards.First()
		if score, ok := c.finish(f, big, board, c.finishers(f, big, &o, board)); ok {
			return score, true
		}
	}
	return 0, false
}

// winIn and lossIn return exact scores, but only of a win that counts.
func (f *frame) winIn(plies int) proved.Score {
	return proved.WinIn(plies) * proved.Score(count(f.attacking))
}

func (f *frame) lossIn(plies int) proved.Score {
	return proved.LossIn(plies) * proved.Score(count(f.defending))
}

// attackerWinsIn returns that score for the side to move.
func (f *frame) attackerWinsIn(plies int) proved.Score { return f.winIn(plies) + f.lossIn(plies) }

// ending scores the ends that concern the question, unless a win may come too late.
func (c *Position) ending(f *frame, e ends) (proved.Score, bool) {
	switch {
	case e&iHaveWon != 0:
		return proved.WinIn(0), true
	case e&theyHaveWon != 0:
		return proved.LossIn(0), true
	case e&iMustWin != 0:
		return proved.WinIn(c.mostPlies()), c.mostPlies() <= f.plies
	case e&theyMustWin != 0:
		return proved.LossIn(c.mostPlies()), c.mostPlies() <= f.plies
	}
	return 0, e == f.ends&(iCannotWin|theyCannotWin)
}
