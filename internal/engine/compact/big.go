package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// bigBoard is seven sets of boards in a word, as one side sees them. They are those
// of game.Position's Claimed, Hopes, Threats and Shut.
type bigBoard uint64

// The sets, by their lowest bit.
const (
	myClaims = 9 * iota
	myHopes
	myThreats
	theirClaims
	theirHopes
	theirThreats
	shutBoards

	firstOfEachSet bigBoard = (1<<63 - 1) / (1<<9 - 1)
)

func flag(condition bool, set int) bigBoard { return bigBoard(count(condition)) << set }

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (b bigBoard) set(lowest int) game.Mask { return game.Mask(b>>lowest) & game.Full }

func (b bigBoard) with(board int, s *small) bigBoard {
	return b&^(firstOfEachSet<<(board&15)) | s.status<<(board&15)
}

// outline is what follows from a bigBoard alone, for the side that sees it. A search
// meets the same few again and again, so they are cached.
type outline struct {
	of bigBoard
	// deciders are the boards in which one mark wins the game, and danger the opponent's.
	deciders, danger game.Mask
	// fatal holds where a move must not send the opponent, unless it ends the danger.
	fatal game.Mask
	// A move in a sharp board may make a new decider, and one in a spoilable board
	// may end the opponent's last hope.
	sharp, spoilable game.Mask

	myLines, theirLines, freeChoices nnue.Pattern
	// rules is one more than the rule set, so that an unused entry fits none.
	rules game.Rules
	ends  ends
	_     [6]byte // two to a cache line
}

// ends is a set of ways in which a game is as good as over.
type ends uint8

const (
	iHaveWon ends = 1 << iota
	theyHaveWon
	iCannotWin
	theyCannotWin
	iMustWin
	theyMustWin
)

const outlineBits = 11

// outline's answer is good until the next call.
func (c *Position) outline(b bigBoard) *outline {
	o := &c.outlines[b*0x9e3779b97f4a7c15>>(64-outlineBits)]
	if o.of != b || o.rules != c.rules+1 {
		o.draw(b, c.rules)
	}
	return o
}

func (o *outline) draw(b bigBoard, rules game.Rules) {
	claims, threats, shut := b.set(myClaims), b.set(myThreats), b.set(shutBoards)
	o.of, o.rules, o.ends = b, rules+1, endsOf(b, rules)
	o.deciders, o.danger = threats&claims.Completions(), b.set(theirThreats)&b.set(theirClaims).Completions()
	o.fatal = (o.danger | shut) * game.Mask(count(o.danger != 0))
	o.myLines, o.theirLines = nnue.LinesPattern(claims, b.set(myHopes)), nnue.LinesPattern(b.set(theirClaims), b.set(theirHopes))
	o.freeChoices = nnue.FreeChoices(shut, threats, b.set(theirThreats), o.danger)

	o.sharp = claims.Completions() & b.set(myHopes) &^ threats
	for boards := threats; boards != 0; boards &= boards - 1 {
		here := boards & -boards
		o.sharp |= here * game.Mask(count(threats&(claims|here).Completions() != 0))
	}
	hopes := b.set(theirHopes)
	o.spoilable = tactics.OnEveryLine(hopes) & hopes &^ b.set(theirClaims)
	if rules == game.CodinGame && hopes.Count() > claims.Count()+2 {
		o.spoilable = 0
	}
}

// endsOf agrees with game.Position's Status, and with tactics.CannotWin and MustWin.
func endsOf(b bigBoard, rules game.Rules) ends {
	mine, theirs := b.set(myClaims), b.set(theirClaims)
	byCount := rules == game.CodinGame
	iHope, theyHope := b.set(myHopes), b.set(theirHopes)
	iLead, theyLead := byCount && !theyHope.HasLine() && mine.Count() > theyHope.Count(), byCount && !iHope.HasLine() && theirs.Count() > iHope.Count()
	switch full := b.set(shutBoards) == game.Full; {
	case mine.HasLine() && theirs.HasLine():
		return iCannotWin | theyCannotWin
	case mine.HasLine() || full && iLead:
		return iHaveWon | theyCannotWin
	case theirs.HasLine() || full && theyLead:
		return theyHaveWon | iCannotWin
	}
	return iCannotWin*ends(count(!iHope.HasLine() && (!byCount || iHope.Count() <= theirs.Count()))) |
		theyCannotWin*ends(count(!theyHope.HasLine() && (!byCount || theyHope.Count() <= mine.Count()))) |
		iMustWin*ends(count(iLead)) | theyMustWin*ends(count(theyLead))
}
