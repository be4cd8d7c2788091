package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// A third of all nodes have a move that static tests show to succeed. This file finds
// nearly all of those moves without expanding the node.

// replies returns three sets of boards, nine bits each: those with at least one cell
// to play outside the fatal ones, with two, and with three.
func (c *Position) replies(fatal game.Mask) uint32 {
	e, safe := &c.empty, game.Full&^fatal
	return tallies[e[0]&safe] | tallies[e[1]&safe]<<1 | tallies[e[2]&safe]<<2 |
		tallies[e[3]&safe]<<3 | tallies[e[4]&safe]<<4 | tallies[e[5]&safe]<<5 |
		tallies[e[6]&safe]<<6 | tallies[e[7]&safe]<<7 | tallies[e[8]&safe]<<8
}

var tallies = func() (table [512]uint32) {
	for m := range game.Full + 1 {
		table[m] = uint32(count(m.Count() > 0) | count(m.Count() > 1)<<9 | count(m.Count() > 2)<<18)
	}
	return table
}()

// soleBoards is tactics.OnEveryLine.
var soleBoards = func() (table [512]game.Mask) {
	for hopes := range game.Full + 1 {
		table[hopes] = tactics.OnEveryLine(hopes)
	}
	return table
}()

// sharp returns the boards in which a move may make a new decider: by a threat, or by a capture beside one.
func (b bigBoard) sharp() game.Mask {
	claims, threats := b.set(myClaims), b.set(myThreats)
	return claims.Completions()&b.set(myHopes) | (tactics.LinesMeeting(claims)&tactics.LinesMetTwice(threats)).Boards()&threats
}

// finishers points at the cells of a sharp board that are worth a call of finish.
func (c *Position) finishers(f *frame, big bigBoard, board int) game.Mask {
	here, moves := game.Mask(1)<<(board&15), c.captures(f.toMove, big, board)
	fatal := big.set(myThreats) & (big.set(myClaims) | here&big.set(myThreats)).Completions()
	if moves == 0 {
		moves = c.builds(f.toMove, board) & -game.Mask(count(here&big.set(myClaims).Completions()&big.set(myHopes) != 0))
	}
	if moves &^= big.set(shutBoards); moves == 0 {
		return 0
	}
	return moves &^ game.Mask(c.replies(fatal|here|big.set(shutBoards)))
}

// finish reports whether one of the cells leaves the opponent only replies that fail at once.
func (c *Position) finish(f *frame, big view, board int, cells game.Mask) (proved.Score, bool) {
	const plies = 1 + skippedLoss
	if f.attacking && f.plies < plies {
		return 0, false
	}
	old := c.patterns[f.toMove&1][board&15]
	for by := mySteps.in(old); cells != 0; cells &= cells - 1 {
		target := cells.First() & 15
		s := c.boards.of[(old+by[target])&patternMask]
		after := big.with(board, s)
		there, replies := game.Mask(1)<<target, c.empty[target]
		if target == board {
			replies = s.empty()
		}
		// The game must not end first. A board's last cell can tie it, and where that counts, make a line.
		if replies == 0 || after.omens()&aLineIsMade != 0 || there&after.danger() != 0 || replies&(replies-1) == 0 && c.rules.TiesCountForBoth() {
			continue
		}
		replies &^= after.set(shutBoards)
		elsewhere := after.deciders() &^ there
		if elsewhere != 0 && replies&^elsewhere == 0 {
			return f.winIn(plies), true
		}
		if elsewhere |= f.myClinch.clinchers(after) &^ there; elsewhere != 0 && replies&^elsewhere == 0 {
			return c.clinched(f, true), true
		}
	}
	return 0, false
}
