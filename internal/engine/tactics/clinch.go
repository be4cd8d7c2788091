package tactics

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Spoilers returns the cells of an undecided board with which a side ends the
// opponent's hope of it. A tie is hope enough where it counts for both.
func Spoilers(rules game.Rules, mine, theirs game.Mask) game.Mask {
	if rules.TiesCountForBoth() || !(game.Full &^ mine).HasLine() {
		return 0
	}
	return OnEveryLine(game.Full&^mine) &^ (mine | theirs)
}

// Clinchers returns the boards in which one mark settles the question for the side, even without
// a line: a defender's makes CannotWin hold, and an attacker's MustWin, if any length will do.
func Clinchers(p *game.Position, s game.Side, q proved.Question) (clinchers game.Mask) {
	byCount, lead := p.Rules() == game.CodinGame, 0
	if s == q.Attacker {
		if lead = 1; !byCount || q.Plies < proved.AnyLength {
			return 0
		}
	}
	hopes := p.Hopes(s.Other())
	for boards := OnEveryLine(hopes) &^ p.Decided(); boards != 0; boards &= boards - 1 {
		board, here, claims := boards.First(), boards&-boards, p.Claimed(s)
		if p.Threats(s).Has(board) {
			claims |= here
		} else if Spoilers(p.Rules(), p.Marks(s, board), p.Marks(s.Other(), board)) == 0 {
			continue
		}
		if !byCount || claims.Count() >= (hopes&^here).Count()+lead {
			clinchers |= here
		}
	}
	return clinchers
}
