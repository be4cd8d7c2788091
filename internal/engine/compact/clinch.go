package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Most questions are settled long before a line is made, as a side runs out of ways to win.
// So static tests treat tactics.Clinchers as they do deciders.

// clinch is how a side can settle the question without a line.
type clinch struct {
	// boards is all of them, or none if it cannot.
	boards game.Mask
	// byCount is set if it must also get level in boards, or so many ahead.
	byCount bool
	lead    uint8
}

func clinchOf(rules game.Rules, q proved.Question, side game.Side) clinch {
	attacking, byCount := side == q.Attacker, rules == game.CodinGame
	return clinch{game.Full * game.Mask(count(!attacking || byCount && q.Plies >= proved.AnyLength)), byCount, uint8(count(attacking))}
}

// clinchers is tactics.Clinchers for the side that has the view.
func (r clinch) clinchers(v view) game.Mask {
	return r.among(v.set(myClaims), v.set(myThreats), v.spoilable.mine(), v.set(theirHopes))
}

// opponents is clinchers for the other side, whose rule this is.
func (r clinch) opponents(v view) game.Mask {
	return r.among(v.set(theirClaims), v.set(theirThreats), v.spoilable.turned().mine(), v.set(myHopes))
}

func (r clinch) among(claims, threats, spoilable, theirHopes game.Mask) game.Mask {
	boards := threats | spoilable
	if r.byCount {
		// A spoiled board makes up one, and a captured one that they hoped for two. The shifts spread a sign.
		behind := theirHopes.Count() + int(r.lead) - claims.Count()
		boards = boards&game.Mask((behind-2)>>8) | threats&theirHopes&game.Mask((behind-3)>>8)
	}
	return boards & soleBoards[theirHopes&game.Full] & r.boards
}

// clinched returns the score of the side to move, given that it clinches, or else that the opponent does.
func (c *Position) clinched(f *frame, byMover bool) proved.Score {
	if byMover != f.attacking {
		return 0
	}
	return f.attackerWinsIn(c.mostPlies())
}
