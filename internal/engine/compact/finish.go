package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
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

// finishers points at the cells of a sharp or spoilable board that are worth a call of finish.
func (c *Position) finishers(f *frame, big bigBoard, o *outline, board int) (cells game.Mask) {
	here, s := game.Mask(1)<<(board&15), &c.boards.of[c.patterns[f.toMove&1][board&15]&patternMask]
	if !f.attacking && here&o.spoilable != 0 {
		cells = s.spoilers
	}
	if here&o.sharp != 0 {
		fatal, moves := o.deciders|here|big.set(shutBoards), s.empty
		if s.captures != 0 {
			fatal, moves = fatal|big.set(myThreats)&(big.set(myClaims)|here).Completions(), s.captures
		}
		cells |= moves &^ (big.set(shutBoards) | game.Mask(c.replies(fatal)))
	}
	return cells
}

// finish reports whether one of the cells succeeds at once: by leaving the opponent only
// replies that lose, or by leaving the attacker no way to win.
func (c *Position) finish(f *frame, big bigBoard, board int, cells game.Mask) (proved.Score, bool) {
	const plies = 1 + skippedLoss
	if f.attacking && f.plies < plies {
		return 0, false
	}
	old := c.patterns[f.toMove&1][board&15]
	for by := mySteps.in(old); cells != 0; cells &= cells - 1 {
		target := cells.First() & 15
		s := &c.boards.of[(old+by[target])&patternMask]
		after := big.with(board, s)
		o := c.outline(after)
		if !f.attacking && o.ends&theyCannotWin != 0 {
			return 0, true
		}
		there, replies := game.Mask(1)<<target, c.empty[target]
		if target == board {
			replies = s.empty
		}
		elsewhere := o.deciders &^ there
		// A board's last cell can tie it, and where that counts, end the game first.
		mayEndFirst := o.ends&(iHaveWon|theyHaveWon|iCannotWin) != 0 || there&o.danger != 0 || replies&(replies-1) == 0 && c.rules.TiesCountForBoth()
		if elsewhere != 0 && replies != 0 && replies&^(elsewhere|after.set(shutBoards)) == 0 && !mayEndFirst {
			return f.winIn(plies), true
		}
	}
	return 0, false
}
