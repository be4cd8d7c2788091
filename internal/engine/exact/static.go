// Package exact is the search whose answers are proofs: depth-first proof-number
// search. It asks about one side, the attacker, whether it can force a win, at all
// or within so many plies, and answers on the scale of package proved, for the side
// to move. A network chooses what it looks at first and has no other say.
package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// settle returns the score of a position in which the attacker plainly wins, or 0
// if it plainly does not. It reports false if a search is needed.
func settle(p *game.Position, attacker game.Side) (score proved.Score, ok bool) {
	switch {
	case p.Status() != game.Ongoing:
		score = proved.Final(p)
	case tactics.CanWinNow(p):
		score = proved.WinIn(1)
	case tactics.CannotWin(p, attacker):
		return 0, true
	case tactics.Doomed(p):
		score = proved.LossIn(2)
	default:
		return 0, false
	}
	if p.ToMove() == attacker {
		return max(score, 0), true
	}
	return min(score, 0), true
}

// static returns all that is known of the attacker's win without a search or a table.
func static(p *game.Position, attacker game.Side) proved.Value {
	b := proved.AtMost(0) // as the attacker sees it
	if score, ok := settle(p, attacker); ok {
		v := proved.Exactly(score).WithAnyMove()
		if score == 0 {
			v.Bounds = forMover(b, p, attacker)
		}
		if tactics.CanWinNow(p) {
			v.Move = tactics.WinningMove(p)
		}
		return v
	}
	fewest, delay := tactics.FewestPlies(p, attacker)
	if fewest == 1 && tactics.WinsOnOwnMove(p.Rules()) {
		fewest = 3
	}
	if fewest <= game.MaxPlies {
		b.Upper = proved.WinIn(fewest)
	}
	if tactics.MustWin(p, attacker) {
		b.Lower = proved.WinIn(tactics.MostPlies(p))
	}
	return forMover(b, p, attacker).With(delay)
}

// forMover turns the attacker's view into that of the side to move, or back.
func forMover(b proved.Bounds, p *game.Position, attacker game.Side) proved.Bounds {
	if p.ToMove() == attacker {
		return b
	}
	return b.Negated()
}
