package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// assess judges a child, whose side to move sees the big board so and was sent to a board. If
// static tests answer the frame's question, it returns the bound on the score that does. A
// defender's win counts as a draw. Otherwise it gives the evaluation, if there is one, its overviews.
func (c *Position) assess(f *frame, v view, sentTo int, e *nnue.Evaluation) (proved.Score, bool) {
	big := v.bigBoard
	if big.omens()&f.omens != 0 {
		if score, ok := c.ending(f, big); ok {
			return score, true
		}
	}
	here, shut, deciders := game.Mask(1)<<(sentTo&15), big.set(shutBoards), big.deciders()
	if here&shut != 0 {
		return c.assessFree(f, v, e)
	}
	if here&deciders != 0 {
		return f.winIn(1), true
	}
	if deciders |= f.myClinch.clinchers(v); here&deciders != 0 {
		return c.clinched(f, true), true
	}
	danger := big.danger() | f.theirClinch.opponents(v)
	safe := c.empty[sentTo&15] &^ fatalGiven(danger, shut)
	if safe == 0 || here&danger != 0 {
		if safe = c.candidates(shut, danger, f.toMove, sentTo); safe == 0 {
			return c.doomed(f, big, danger), true
		}
	}
	if c.limited {
		if plies := c.fewestPlies(f, big, here); plies > f.plies {
			return f.attackerWinsIn(plies), true
		}
	}
	// These are the targets with no safe reply, with under two, and with under three.
	var short uint32
	if deciders != 0 {
		short = uint32(safe&^shut) * (1 | 1<<9 | 1<<18) &^ c.replies(deciders|shut)
	}
	suspects := game.Mask(short) & game.Full
	if here&big.sharp() != 0 {
		suspects |= c.finishers(f, big, sentTo) & safe
	}
	if suspects != 0 {
		if score, ok := c.finish(f, v, sentTo, suspects); ok {
			return score, true
		}
	}
	if e != nil {
		trap := count(deciders != 0) + count(short != 0) + count(short<<14 != 0) + count(short<<23 != 0)
		choices := nnue.Choices(safe, c.captures(f.toMove, big, sentTo), shut, big.set(theirThreats), danger, trap)
		c.setOverviews(e, f, big, choices)
	}
	return 0, false
}

// assessFree is assess for a free move.
func (c *Position) assessFree(f *frame, v view, e *nnue.Evaluation) (proved.Score, bool) {
	big := v.bigBoard
	if big.deciders() != 0 {
		return f.winIn(1), true
	}
	if f.myClinch.clinchers(v) != 0 {
		return c.clinched(f, true), true
	}
	shut, danger := big.set(shutBoards), big.danger()|f.theirClinch.opponents(v)
	for boards := game.Full &^ shut; danger != 0 && c.candidates(shut, danger, f.toMove, boards.First()) == 0; {
		if boards &= boards - 1; boards == 0 {
			return c.doomed(f, big, danger), true
		}
	}
	if c.limited {
		if plies := c.fewestPlies(f, big, game.Full&^shut); plies > f.plies {
			return f.attackerWinsIn(plies), true
		}
	}
	for boards := big.sharp() &^ shut; boards != 0; boards &= boards - 1 {
		if cells := c.finishers(f, big, boards.First()); cells != 0 {
			if score, ok := c.finish(f, v, boards.First(), cells); ok {
				return score, true
			}
		}
	}
	if e != nil {
		c.setOverviews(e, f, big, nnue.FreeChoices(shut, big.set(myThreats), big.set(theirThreats), danger))
	}
	return 0, false
}

// doomed returns the score of a side whose every move lets the opponent into the danger.
func (c *Position) doomed(f *frame, big bigBoard, danger game.Mask) proved.Score {
	if danger == big.danger() {
		return f.lossIn(skippedLoss)
	}
	return c.clinched(f, false)
}

// setOverviews must follow fewestPlies under a limit. The guide is then shown only the hopes that there is time for.
func (c *Position) setOverviews(e *nnue.Evaluation, f *frame, big bigBoard, choices nnue.Pattern) {
	race := f.openRace
	if c.limited {
		var useful game.Mask
		race, useful = nnue.LimitedRace(c.rules, f.attacking, f.plies, f.toLine, f.needs)
		big = big.hopingFor(useful, f.attacking)
	}
	mine, theirs := big.linesPatterns()
	c.guide.SetOverviews(e, mine, theirs, choices, race)
}

func (b bigBoard) linesPatterns() (mine, theirs nnue.Pattern) {
	return nnue.LinesPattern(b.set(myClaims), b.set(myHopes)), nnue.LinesPattern(b.set(theirClaims), b.set(theirHopes))
}

// fatalGiven returns where a move must not send an opponent with these deciders, unless it ends the danger.
func fatalGiven(deciders, shut game.Mask) game.Mask {
	return (deciders | shut) & -game.Mask(count(deciders != 0))
}

// winIn and lossIn return exact scores, but only of a win that counts.
func (f *frame) winIn(plies int) proved.Score {
	return proved.WinIn(plies) * proved.Score(count(f.attacking))
}

func (f *frame) lossIn(plies int) proved.Score {
	return proved.LossIn(plies) * proved.Score(count(f.defending))
}

// attackerWinsIn returns that score for the side to move.
func (f *frame) attackerWinsIn(plies int) proved.Score {
	plies = min(plies, game.MaxPlies)
	return f.winIn(plies) + f.lossIn(plies)
}

// ending scores the ends that concern the question, unless a win may come too late.
func (c *Position) ending(f *frame, big bigBoard) (proved.Score, bool) {
	e := endsOf(big, c.rules) & f.ends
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
