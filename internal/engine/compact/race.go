package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// needsIn returns a board's share of the attacker's needs, given the pattern that the
// attacker sees, or else the one that the defender does.
func (c *Position) needsIn(board int, pattern nnue.Pattern, attackerSees bool) tactics.Needs {
	n := &c.boards.needs[pattern&patternMask]
	marks := n.theirs
	if attackerSees {
		marks = n.mine
	}
	return tactics.NeedsOfBoard(board, int(marks), int(n.toShut))
}

// race is the part of assess for a limit of plies. It reports whether the attacker has too few for its needs.
func (c *Position) race(f *frame, big bigBoard, o *outline, playable game.Mask, choices nnue.Pattern, e *nnue.Evaluation) (proved.Score, bool) {
	attackers := big
	if !f.attacking {
		attackers >>= theirClaims
	}
	claims, sentTo := attackers.set(myClaims), playable*game.Mask(count(playable&(playable-1) == 0))
	if !f.attacking {
		sentTo = 0
		for ; playable != 0; playable &= playable - 1 {
			sentTo |= c.empty[playable.First()&15] &^ (playable & -playable)
		}
	}
	toLine := f.needs.Lines.Plies(f.attacking, claims, sentTo&^big.set(shutBoards))
	fewest := toLine
	if c.rules == game.CodinGame {
		fewest = min(fewest, f.needs.ToShutAll)
	}
	if fewest = max(fewest, 1); fewest > f.plies {
		return f.attackerWinsIn(min(fewest, game.MaxPlies)), true
	}
	if c.guide == nil {
		return 0, false
	}
	race, useful := nnue.LimitedRace(c.rules, f.attacking, f.plies, toLine, f.needs)
	lines := nnue.LinesPattern(claims, attackers.set(myHopes)&(useful|claims))
	if f.attacking {
		c.guide.SetOverviews(e, lines, o.theirLines, choices, race)
	} else {
		c.guide.SetOverviews(e, o.myLines, lines, choices, race)
	}
	return 0, false
}
