package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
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
	claimsAndHopes bigBoard = (1<<myThreats - 1) * (1 | 1<<theirClaims)
	// Times this, bits that are side by side land on their sets, and the other way round.
	everyByte bigBoard = 0x0001010101010101
)

func flag(condition bool, set int) bigBoard { return bigBoard(count(condition)) << set }

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (b bigBoard) set(lowest int) game.Mask { return game.Mask(b>>lowest) & game.Full }

func (b bigBoard) with(board int, s small) bigBoard {
	return b&^(firstOfEachSet<<(board&15)) | s.status()<<(board&15)
}

// playable returns the boards of a side that is sent to one, or to game.Free.
func (b bigBoard) playable(sentTo int) game.Mask {
	open := game.Full &^ b.set(shutBoards)
	if here := 1 << (sentTo & 15) & open; here != 0 {
		return here
	}
	return open
}

// gathered returns the bits of board 0 in the seven sets, side by side.
func (b bigBoard) gathered() uint8 { return uint8(b & firstOfEachSet * everyByte << 9 >> 57) }

const hashFactor = 0x9e3779b97f4a7c15

// mixed is a quick hash for tables that only steer. Its high bits are the best.
func mixed(bits uint64) uint32 { return uint32(bits * hashFactor >> 32) }

// hash is for such tables too.
func (b bigBoard) hash(attacking bool) uint64 {
	h := uint64(b|flag(attacking, 63)) * hashFactor
	return h ^ h>>29
}

// turned returns what the other side sees.
func (b bigBoard) turned() bigBoard {
	const mine = 1<<theirClaims - 1
	differences := (b ^ b>>theirClaims) & mine
	return b ^ differences ^ differences<<theirClaims
}

// deciders returns the boards in which one mark wins the game, and danger the opponent's.
func (b bigBoard) deciders() game.Mask { return b.set(myThreats) & b.set(myClaims).Completions() }
func (b bigBoard) danger() game.Mask   { return b.set(theirThreats) & b.set(theirClaims).Completions() }

// hopingFor takes away a side's hopes of the boards that are not useful, unless it has them.
func (b bigBoard) hopingFor(useful game.Mask, mine bool) bigBoard {
	side := theirClaims * count(!mine) & 63
	return b &^ (bigBoard(game.Full&^(useful|(b>>side).set(myClaims))) << myHopes << side)
}

// omens is a set of quick signs. No game is as good as over without one.
type omens uint8

const (
	aLineIsMade omens = 1 << iota
	iHaveNoLine
	theyHaveNoLine
)

func (b bigBoard) omens() omens {
	return omens(count(b.set(myClaims).HasLine())|count(b.set(theirClaims).HasLine())|count(b.set(myHopes).HasLine())<<1|count(b.set(theirHopes).HasLine())<<2) ^ (iHaveNoLine | theyHaveNoLine)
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
