package tactics

import (
	"math/bits"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Needs counts the marks that a side's win still takes, however the opponent helps.
// It is a sum over the boards, so a search updates it by the board of each move.
type Needs struct {
	// Lines holds what the side must make itself for each big line.
	Lines LineNeeds
	// ToShutAll is the marks of either side before no move is left, under codingame rules.
	ToShutAll int
}

// NeedsOf returns the needs of a position.
func NeedsOf(p *game.Position, s game.Side) (n Needs) {
	for board := range 9 {
		n = n.Plus(needsIn(p, s, board))
	}
	return n
}

// Plus adds a board's share.
func (n Needs) Plus(board Needs) Needs {
	return Needs{n.Lines + board.Lines, n.ToShutAll + board.ToShutAll}
}

// Minus takes a board's share away.
func (n Needs) Minus(board Needs) Needs {
	return Needs{n.Lines - board.Lines, n.ToShutAll - board.ToShutAll}
}

// outOfReach is the need of a board that a side cannot claim. Three of them fit in seven bits.
const outOfReach = 42

func needsIn(p *game.Position, s game.Side, board int) Needs {
	if p.Decided().Has(board) {
		return NeedsOfBoard(board, MarksOnceDecided(p.Claimed(s).Has(board)), 0)
	}
	marks, toShut := MarksNeeded(p.Rules(), p.Marks(s, board), p.Marks(s.Other(), board))
	return NeedsOfBoard(board, marks, toShut)
}

// NeedsOfBoard returns the share of a board that takes so many marks to claim, and so many to shut.
func NeedsOfBoard(board, marks, toShut int) Needs {
	return Needs{LineNeeds(marks) * linesThrough[board&15], toShut}
}

// MarksOnceDecided returns the marks that a decided board takes to claim.
func MarksOnceDecided(claimed bool) int { return outOfReach * count(!claimed) }

// MarksNeeded returns the marks that a side must make itself to claim an undecided
// board, and those of either side that win or fill it.
func MarksNeeded(rules game.Rules, mine, theirs game.Mask) (toClaim, toShut int) {
	empty := game.Full &^ (mine | theirs)
	toClaim = marksToLine(mine, theirs)
	toShut = min(toClaim, marksToLine(theirs, mine), empty.Count())
	if rules.TiesCountForBoth() {
		toClaim = min(toClaim, marksToTie(theirs, empty))
	}
	return toClaim, toShut
}

func marksToLine(mine, theirs game.Mask) int {
	open := ^linesMeeting[theirs&game.Full]
	return 3 - count(open&linesMeeting[mine&game.Full] != 0) - count(open&linesMetTwice[mine&game.Full] != 0) + (outOfReach-3)*count(open == 0)
}

// marksToTie counts marks that block the lines which the opponent has open.
func marksToTie(theirs, empty game.Mask) int {
	return max((theirs.Completions() & empty).Count(), count((theirs | empty).HasLine()))
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// LineNeeds holds a number of marks for each of the eight big lines, a byte each.
type LineNeeds uint64

// Lines is a set of the eight lines, in the order of game.Lines.
type Lines uint8

const (
	lowBits  LineNeeds = 0x0101010101010101
	highBits           = lowBits << 7
)

// Within returns the lines that need at most so many marks, from 0 to 127.
func (n LineNeeds) Within(marks int) Lines {
	const gather = 0x0102040810204080
	return Lines(((LineNeeds(marks)*lowBits | highBits) - n) >> 7 & lowBits * gather >> 56)
}

// Fewest returns the need of the cheapest line.
func (n LineNeeds) Fewest() int {
	n = n.lesser(n >> 32)
	n = n.lesser(n >> 16)
	return int(uint8(n.lesser(n >> 8)))
}

// Plies returns a number of plies that the side needs at least to force a big line. It
// is more than any game has if no line is open. A move that the side can be sent to make
// where no mark helps a cheapest line is one more to make.
func (n LineNeeds) Plies(toMove bool, claimed, sentTo game.Mask) int {
	marks := n.Fewest()
	wasted := sentTo&^n.useful(marks, claimed) != 0 && (toMove || marks > 0)
	return 2*(marks+count(wasted)) - count(toMove)
}

// useful returns the boards in which a mark can help a line that needs at most so many.
func (n LineNeeds) useful(marks int, claimed game.Mask) game.Mask {
	return n.Within(marks).Boards() &^ claimed
}

// lesser is min, byte by byte.
func (n LineNeeds) lesser(other LineNeeds) LineNeeds {
	notLess := ((n | highBits) - other) & highBits
	return n ^ (n^other)&(notLess-notLess>>7)
}

// Count returns the number of lines in the set.
func (l Lines) Count() int { return game.Mask(l).Count() }

// Boards returns the boards that the lines pass through.
func (l Lines) Boards() game.Mask { return boardsOn[l] }

// LinesMeeting returns the lines that pass through any square of a set.
func LinesMeeting(m game.Mask) Lines { return linesMeeting[m&game.Full] }

// LinesMetTwice returns those that pass through two or more.
func LinesMetTwice(m game.Mask) Lines { return linesMetTwice[m&game.Full] }

// LinesWithin returns the lines that pass through no other squares.
func LinesWithin(m game.Mask) Lines { return ^linesMeeting[game.Full&^m] }

// linesMeeting and linesMetTwice hold the lines with one, and with two, of a set's squares or more.
var linesMeeting, linesMetTwice = func() (once, twice [512]Lines) {
	for i, line := range game.Lines() {
		for m := range game.Full + 1 {
			once[m] |= Lines(count(line&m != 0)) << i
			twice[m] |= Lines(count(bits.OnesCount16(uint16(line&m)) > 1)) << i
		}
	}
	return once, twice
}()

// linesThrough has a 1 in the byte of each line that passes through a board.
var linesThrough, boardsOn = func() (through [16]LineNeeds, on [256]game.Mask) {
	for i, line := range game.Lines() {
		for boards := line; boards != 0; boards &= boards - 1 {
			through[boards.First()] |= 1 << (8 * i)
		}
		for lines := range on {
			on[lines] |= line * game.Mask(lines>>i&1)
		}
	}
	return through, on
}()

// OnEveryLine returns the squares that all the lines within a set share, which is
// all nine if it holds none.
func OnEveryLine(m game.Mask) game.Mask { return sharedBy[LinesWithin(m)] }

var sharedBy = func() (shared [256]game.Mask) {
	for lines := range shared {
		shared[lines] = game.Full
		for i, line := range game.Lines() {
			if lines>>i&1 != 0 {
				shared[lines] &= line
			}
		}
	}
	return shared
}()
