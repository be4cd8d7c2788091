// Package proved is the one scale on which the engine says what it has proved.
//
// A Score is the value of a position under perfect play, for the side to move.
// More is better:
//
//	loss in 0 < … < loss in 81 < draw < win in 81 < … < win in 0
//
// All knowledge of a score is Bounds, an interval on that scale. Two proofs merge
// to their intersection, and an empty one is a contradiction. A Value adds the
// move that secures the lower bound. Every proof is a series of Questions, each
// of which asks on which side of a target the score lies.
package proved

import "github.com/uttt-analyze/uttt-analyze/game"

// Score is 100−n for a win in n plies, 0 for a draw, and n−100 for a loss in n
// plies. The numbers are part of stored formats.
type Score int8

// The ends of the scale, and the scores next to a draw.
const (
	Highest     Score = 100
	SlowestWin        = Highest - game.MaxPlies
	SlowestLoss       = -SlowestWin
	Lowest            = -Highest
)

// WinIn returns the score of a win in so many plies.
func WinIn(plies int) Score { return Highest - Score(plies) }

// LossIn returns the score of a loss in so many plies.
func LossIn(plies int) Score { return -WinIn(plies) }

// Final returns the score of a finished game.
func Final(p *game.Position) Score {
	switch p.Status() {
	case game.Drawn:
		return 0
	case game.WonBy(p.ToMove()):
		return Highest
	default:
		return Lowest
	}
}

// Plies returns the length of a win or a loss.
func (s Score) Plies() int { return int(Highest - max(s, -s)) }

// OfMove turns the score of a position into that of the move that led to it:
// the other side's view, and one ply longer.
func (s Score) OfMove() Score {
	switch {
	case s > 0:
		return min(1-s, SlowestLoss)
	case s < 0:
		return max(-1-s, SlowestWin)
	}
	return 0
}

// AfterMove undoes OfMove.
func (s Score) AfterMove() Score {
	switch {
	case s > 0:
		return max(-s-1, Lowest)
	case s < 0:
		return min(-s+1, Highest)
	}
	return 0
}

func (s Score) onScale() bool {
	return s == 0 || SlowestWin <= s && s <= Highest || Lowest <= s && s <= SlowestLoss
}
