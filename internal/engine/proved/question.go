package proved

import "github.com/uttt-analyze/uttt-analyze/game"

// AnyLength as a question's plies asks for a win of any length.
const AnyLength = game.MaxPlies

// Question is whether the attacker can force a win within so many plies. The
// other side is the defender.
type Question struct {
	Attacker game.Side
	Plies    int
}

// Wins asks whether the attacker can force a win at all.
func Wins(attacker game.Side) Question { return Question{attacker, AnyLength} }

// WinsWithin asks whether the attacker can force a win in at most so many plies.
func WinsWithin(attacker game.Side, plies int) Question { return Question{attacker, plies} }

// AfterMove returns the question that each move of a position leads to.
func (q Question) AfterMove() Question {
	if q.Plies < AnyLength {
		q.Plies--
	}
	return q
}

// Target returns the least score with which the side to move succeeds: an
// attacker by winning in time, and a defender by preventing that.
func (q Question) Target(toMove game.Side) Score {
	win := WinIn(min(q.Plies, AnyLength))
	if toMove == q.Attacker {
		return win
	}
	return 1 - win
}

// AnsweredBy reports whether the bounds of a position settle the question.
func (q Question) AnsweredBy(b Bounds, toMove game.Side) bool { return b.Decides(q.Target(toMove)) }
