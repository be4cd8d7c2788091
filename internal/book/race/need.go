package race

import (
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// boardNeeds holds, by X's and O's marks in an undecided board, how many more X needs for a line.
type boardNeeds [512][512]uint8

var needTable = sync.OnceValue(func() *boardNeeds {
	table := new(boardNeeds)
	for x := range game.Full + 1 {
		for o := range game.Full + 1 {
			marks, _ := tactics.MarksNeeded(game.Original, x, o)
			// The last mark may have decided the board.
			if x.HasLine() || o.HasLine() {
				marks = tactics.MarksOnceDecided(!o.HasLine())
			}
			table[x][o] = uint8(marks)
		}
	}
	return table
})

func (t *boardNeeds) in(p *game.Position, board int) uint8 {
	return t[p.Marks(game.X, board)&game.Full][p.Marks(game.O, board)&game.Full]
}

// after returns X's needs once the side to move has played in the cell.
func (t *boardNeeds) after(p *game.Position, n tactics.LineNeeds, board, cell int) tactics.LineNeeds {
	if p.Decided().Has(board) {
		return n
	}
	marks := [2]game.Mask{p.Marks(game.X, board), p.Marks(game.O, board)}
	before := int(t[marks[game.X]&game.Full][marks[game.O]&game.Full])
	marks[p.ToMove()&1] |= 1 << (cell & 15)
	return n + tactics.NeedsOfBoard(board, int(t[marks[game.X]&game.Full][marks[game.O]&game.Full])-before, 0).Lines
}

func needsOf(p *game.Position) tactics.LineNeeds { return tactics.NeedsOf(p, game.X).Lines }
