package tactics

import (
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// A mark that gives a free move, or that sends the opponent to its own board, can be answered on the spot.
// So even a side that is granted all of a board's other cells has to win the rest as plain tic-tac-toe. The
// opponent can hold all boards at once in that way: it owes one answer at a time, and a spare mark never harms it.

// Holds says which small boards the second player holds, with the first to move.
type Holds [19683]bool

// HeldBoards returns the table. It is wrong for rules in which a tie is as good as a win.
var HeldBoards = sync.OnceValue(func() *Holds {
	h := new(Holds)
	// A board comes after all that have more of the first player's marks.
	for taken := range game.Full + 1 {
		first := game.Full &^ taken
		for second, more := taken, true; more; second, more = (second-1)&taken, second != 0 {
			h[first.Ternary()+2*second.Ternary()] = h.follows(first, second)
		}
	}
	return h
})

func (h *Holds) of(first, second game.Mask) bool { return h[first.Ternary()+2*second.Ternary()] }

func (h *Holds) follows(first, second game.Mask) bool {
	empty := game.Full &^ (first | second)
	if first.HasLine() || second.HasLine() {
		return !first.HasLine()
	}
	for moves := empty; moves != 0; moves &= moves - 1 {
		move := moves & -moves
		answered := h.of(first|move, second)
		for replies := empty &^ move; replies != 0 && !answered; replies &= replies - 1 {
			answered = h.of(first|move, second|replies&-replies)
		}
		if !answered {
			return false
		}
	}
	return true
}

// Parries reports whether the opponent of the side to move holds an undecided board by answering on the spot.
func (h *Holds) Parries(board int, mine, theirs, shut game.Mask) bool {
	answerable := shut | 1<<(board&15)
	return h.of(mine|game.Full&^(theirs|answerable), theirs)
}

// Parried reports whether the boards that the opponent parries leave the side to move no win.
func Parried(p *game.Position) bool {
	me := p.ToMove()
	hopes := p.Hopes(me)
	if p.Rules().TiesCountForBoth() {
		return false
	}
	for boards := LinesWithin(hopes).Boards() &^ p.Decided(); boards != 0; boards &= boards - 1 {
		if board := boards.First(); HeldBoards().Parries(board, p.Marks(me, board), p.Marks(me.Other(), board), p.Shut()) {
			hopes &^= 1 << board
		}
	}
	return TooFewHopes(p.Rules(), hopes, p.Claimed(me.Other()))
}
