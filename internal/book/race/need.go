package race

import (
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// never is the need of a board that X cannot win. Three of them fit in a byte.
const never = 42

// boardNeeds holds, by X's and O's marks, how many more X needs for a line.
type boardNeeds [512][512]uint8

var needTable = sync.OnceValue(func() *boardNeeds {
	table := new(boardNeeds)
	for x := range game.Full + 1 {
		for o := range game.Full + 1 {
			least := never
			for _, line := range game.Lines() {
				if line&o == 0 {
					least = min(least, (line &^ x).Count())
				}
			}
			// These marks are looked up only while the board is undecided, so O's line came first.
			if o.HasLine() {
				least = never
			}
			table[x][o] = uint8(least)
		}
	}
	return table
})

func (t *boardNeeds) in(p *game.Position, board int) uint8 {
	if p.Won(game.X).Has(board) {
		return 0
	}
	return t[p.Marks(game.X, board)&game.Full][p.Marks(game.O, board)&game.Full]
}

func (t *boardNeeds) of(p *game.Position) (n needs) {
	for board := range 9 {
		n += needs(t.in(p, board)) * linesThrough[board]
	}
	return n
}

// after returns the needs once the side to move has played in the cell.
func (t *boardNeeds) after(p *game.Position, n needs, board, cell int) needs {
	if p.Decided().Has(board) {
		return n
	}
	marks := [2]game.Mask{p.Marks(game.X, board), p.Marks(game.O, board)}
	before := t[marks[game.X]&game.Full][marks[game.O]&game.Full]
	marks[p.ToMove()&1] |= 1 << (cell & 15)
	return n + (needs(t[marks[game.X]&game.Full][marks[game.O]&game.Full])-needs(before))*linesThrough[board]
}

// needs holds, in a byte for each big line, how many marks X needs to make it.
type needs uint64

const everyLine needs = 0x0101010101010101

// linesThrough has a 1 in the byte of each line that passes through a board.
// boardsOn lists the boards on a set of lines.
var linesThrough, boardsOn = func() (through [9]needs, on [256]game.Mask) {
	for i, line := range game.Lines() {
		for boards := line; boards != 0; boards &= boards - 1 {
			through[boards.First()] |= 1 << (8 * i)
		}
		for lines := range on {
			if lines>>i&1 != 0 {
				on[lines] |= line
			}
		}
	}
	return through, on
}()

// within returns a bit for each line that needs at most so many marks, 0 to 127.
func (n needs) within(marks int) uint8 {
	const gather = 0x0102040810204080
	return uint8(((needs(marks|0x80)*everyLine - n) >> 7 & everyLine) * gather >> 56)
}

// fewest returns a lower bound on the marks that X needs for a big line.
func (n needs) fewest() int {
	return int(min(
		uint32(n&0xff), uint32(n>>8&0xff), uint32(n>>16&0xff), uint32(n>>24&0xff),
		uint32(n>>32&0xff), uint32(n>>40&0xff), uint32(n>>48&0xff), uint32(n>>56)))
}
