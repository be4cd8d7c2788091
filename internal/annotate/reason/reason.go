// Package reason says in one sentence why a move is worse than the best. It does
// no search: every fact comes from replaying the two moves' lines.
package reason

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Reason is a sentence, and the facts in it that a board can show.
type Reason struct {
	Text string
	// Proved is false if the sentence rests on an estimate, which it then says.
	Proved bool
	// Played and Better are empty if the sentence does not speak of that move.
	Played, Better Facts
}

// Facts is what a sentence says of one move's line.
type Facts struct {
	// Line starts with the move.
	Line []game.Move
	// SentTo holds the boards in which the opponent may answer the move.
	SentTo   game.Mask
	FreeMove bool
	Falls    []Fall
	BigLines []BigLine
}

// Fall is a board that is won or tied in a line.
type Fall struct {
	Board int
	// Side made the move that decides the board.
	Side game.Side
	Tied bool
	// Ply is that move's place in the line, counted from 1.
	Ply int
}

// BigLine is three boards in a row, as they stand at the end of a line.
type BigLine struct {
	Side   game.Side
	Boards game.Mask
	// Made is false for a line that the side threatens or is building.
	Made bool
}

// Of says what is wrong with a move in a position, given its value and that of the
// best move. It reports false if they show nothing wrong.
func Of(p game.Position, played, best solver.MoveValue, n notation.Notation) (Reason, bool) {
	slower := played.Result() == solver.Win && played.Upper < best.Lower
	if played.Move == best.Move || played.Expected >= best.Expected && !slower {
		return Reason{}, false
	}
	bad, better := newReplay(p, played, n), newReplay(p, best, n)
	text, proved := sentence(bad, better)
	return Reason{Text: text + ".", Proved: proved, Played: bad.told, Better: better.told}, true
}

func sentence(bad, better *replay) (text string, proved bool) {
	switch result := bad.value.Result(); {
	case result == solver.Win:
		return "It still wins, but " + better.quickerWin(), true
	case better.value.Result() == solver.Win:
		return missedWin(bad, better)
	case result == solver.Loss:
		return "It " + bad.forcedLoss(), true
	case result == solver.Draw:
		return "It " + bad.forcedDraw(0, ", and") + "; " + better.advice(bad), false
	}
	return "It " + bad.likelyHarm(better), false
}

func missedWin(bad, better *replay) (text string, proved bool) {
	if better.endsAt(1) {
		return "It misses " + better.name(1) + ", which " + better.lastMove(), true
	}
	text = "Instead of " + better.name(1) + ", which forces a win"
	if bad.value.Result() == solver.Loss {
		return text + ", it " + bad.forcedLoss(), true
	}
	text += better.aim() + ", it "
	missed, mover := better.madeBy(better.mover), name(bad.mover)
	switch bad.value.Result() {
	case solver.Draw:
		return text + bad.forcedDraw(missed, ";"), true
	case solver.NoWin:
		return text + bad.sending() + "; " + mover + " can no longer force a win", true
	default:
		return text + bad.opening(missed) + "; by estimate " + mover + " may no longer win", false
	}
}
