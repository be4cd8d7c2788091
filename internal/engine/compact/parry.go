package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// parried is tactics.Parried for an attacker that is to move, and sees the big board so.
// It costs too much to ask of every child, so it waits until the attacker's moves are wanted.
func (c *Position) parried(f *frame, big bigBoard) bool {
	hopes, beyondParry := big.set(myHopes), big.set(myClaims)|big.set(myThreats)
	if f.defending || beyondParry.HasLine() || c.rules.TiesCountForBoth() {
		return false
	}
	mine, theirs := &c.marks[f.toMove&1], &c.marks[f.toMove&1^1]
	for boards := tactics.LinesWithin(hopes).Boards() &^ beyondParry; boards != 0; boards &= boards - 1 {
		board := boards.First() & 15
		hopes &^= game.Mask(count(c.boards.holds.Parries(board, mine[board], theirs[board], big.set(shutBoards)))) << board
	}
	return tactics.TooFewHopes(c.rules, hopes, big.set(theirClaims))
}
