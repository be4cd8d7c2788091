package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// plan is what the big board's claims and hopes make of each board.
type plan struct {
	of bigBoard
	// stakes has two bits for each side: 0 off its open lines, or else 1 and the claims
	// on the best of them. A fifth says that all the opponent's lines need the board.
	stakes [16]uint8
	// wanted holds the boards with a stake, and standing sums up both sides' lines in a number below 144.
	wanted   game.Mask
	standing uint16
}

const planBits = 9

func (p *plan) draw(big bigBoard) {
	*p = plan{of: big}
	for _, side := range [...]bigBoard{big, big.turned()} {
		claims, hopes := side.set(myClaims), side.set(myHopes)
		open := tactics.LinesWithin(hopes)
		wanted, begun, completing := open.Boards()&^claims, (open&tactics.LinesMeeting(claims)).Boards()&^claims, claims.Completions()&hopes
		for board := range 9 {
			p.stakes[board] = p.stakes[board]<<2 + uint8(wanted>>board&1+begun>>board&1+completing>>board&1)
		}
		p.wanted |= wanted
		p.standing = p.standing*12 + uint16(min(open.Count(), 3)*3+count(begun != 0)+count(completing != 0))
	}
	for boards := soleBoards[big.set(theirHopes)]; boards != 0; boards &= boards - 1 {
		p.stakes[boards.First()] |= 16
	}
}

// planFor also returns the plan's hash, and a number below 8 for who attacks and how many moves it can spare.
func (c *Position) planFor(s *Sprinter, f *frame, big bigBoard) (p *plan, hash uint64, mood uint) {
	big &= claimsAndHopes
	if mood = uint(count(f.attacking)); c.limited {
		marks := (f.plies + int(mood)) >> 1
		big = big.hopingFor(f.needs.Lines.Within(marks).Boards(), f.attacking)
		mood += 2 * uint(min(max(marks-f.needs.Lines.Fewest(), 0), 3))
	}
	hash = big.hash(f.attacking)
	if p = &s.plans[hash>>(64-planBits)]; p.of != big {
		p.draw(big)
	}
	return p, hash, mood
}
