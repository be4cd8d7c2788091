package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// needsIn returns a board's share of the attacker's needs, given the pattern that the
// attacker sees, or else the one that the defender does.
func (c *Position) needsIn(board int, pattern nnue.Pattern, attackerSees bool) tactics.Needs {
	n := c.boards.needs[pattern&patternMask]
	marks := n.theirs
	if attackerSees {
		marks = n.mine
	}
	return tactics.NeedsOfBoard(board, int(marks), int(n.toShut))
}

// fewestPlies is tactics.FewestPlies for the attacker. It leaves the plies to a line in the frame.
func (c *Position) fewestPlies(f *frame, big bigBoard, playable game.Mask) int {
	claims, sentTo := big.set(myClaims), playable*game.Mask(count(playable&(playable-1) == 0))
	if !f.attacking {
		claims, sentTo = big.set(theirClaims), 0
		for ; playable != 0; playable &= playable - 1 {
			sentTo |= c.empty[playable.First()&15] &^ (playable & -playable)
		}
	}
	f.toLine = f.needs.Lines.Plies(f.attacking, claims, sentTo&^big.set(shutBoards))
	if c.rules == game.CodinGame {
		return max(min(f.toLine, f.needs.ToShutAll), 1)
	}
	return max(f.toLine, 1)
}
