package race

import (
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// never is the need of a board that X cannot win: more moves than a game has.
const never = 50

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
			table[x][o] = uint8(least)
		}
	}
	return table
})

// needs holds how many marks X needs to win each board.
type needs [9]uint8

func (t *boardNeeds) of(p *game.Position) (n needs) {
	for board := range n {
		n[board] = t.in(p, board)
	}
	return n
}

func (t *boardNeeds) in(p *game.Position, board int) uint8 {
	if p.Won(game.O).Has(board) {
		return never
	}
	if p.Won(game.X).Has(board) {
		return 0
	}
	return t[p.Marks(game.X, board)&game.Full][p.Marks(game.O, board)&game.Full]
}

// fewest returns a lower bound on the marks that X needs for a big line.
func (n *needs) fewest() int {
	return int(min(
		n[0]+n[1]+n[2], n[3]+n[4]+n[5], n[6]+n[7]+n[8],
		n[0]+n[3]+n[6], n[1]+n[4]+n[7], n[2]+n[5]+n[8],
		n[0]+n[4]+n[8], n[2]+n[4]+n[6]))
}

// fewestFrom is fewest for X to move in the given board or game.Free: a move
// that brings no shortest line nearer is one move more.
func (n needs) fewestFrom(forced int) int {
	if forced == game.Free {
		return n.fewest()
	}
	if n[forced] > 0 {
		n[forced]--
	}
	return n.fewest() + 1
}
