package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// The selective search asks no question: it wants each move's value, and wins for either side.

// ResetForSurvey is Reset for Survey, with a value network in the guide's place.
func (c *Position) ResetForSurvey(p *game.Position, value *nnue.Network, salt game.Key) {
	c.Reset(p, proved.Wins(game.X), value, salt)
	for ply := range c.mostPlies() + 1 {
		f := &c.frames[ply]
		f.attacking, f.defending, f.ends, f.openRace = true, true, ^ends(0), 0
	}
}

// Key returns the key of the position at the end of the path.
func (c *Position) Key() game.Key {
	f := &c.frames[c.ply]
	return f.keys[f.toMove&1].Xor(forcedKeys[f.forced&15])
}

// KeyAfter returns what Key would after a legal move, sooner than Play does.
func (c *Position) KeyAfter(move game.Move) game.Key {
	f := &c.frames[c.ply]
	them, board, forced := f.toMove&1^1, move.Board(), move.Cell()
	old, keys := c.patterns[them][board], &patternKeys[board]
	s := &c.boards.of[(old+theirSteps.in(old)[forced])&patternMask]
	if c.empty[forced] == 0 || forced == board && s.empty == 0 {
		forced = game.Free
	}
	return f.keys[them].Xor(keys.of(old)).Xor(keys.of(s.pattern)).Xor(forcedKeys[forced&15])
}

// Survey fills Children with moves alone, and returns their number. It also returns the best of
// the moves whose result static tests show, if there is one, and the least that it scores.
// A win ends the survey. The side to move must have no win at once.
func (c *Position) Survey() (children int, score proved.Score, settled game.Move) {
	f, next := &c.frames[c.ply], &c.frames[c.ply+1]
	them, shut := f.toMove&1^1, f.big[0].set(shutBoards)
	boards := game.Full &^ shut
	if f.forced != game.Free {
		boards = 1 << (f.forced & 15)
	}
	score, settled = proved.Lowest, game.NoMove
	for danger := c.outline(f.big[f.toMove&1]).danger; boards != 0 && score <= 0; boards &= boards - 1 {
		board := boards.First() & 15
		old, oldRow, empty := c.patterns[them][board], c.rows[them][board], c.empty[board]
		cells := empty
		if danger != 0 {
			cells = c.candidates(shut, danger, f.toMove, board)
		}
		for by := theirSteps.in(old); cells != 0; cells &= cells - 1 {
			cell := cells.First() & 15
			s, e := &c.boards.of[(old+by[cell])&patternMask], &c.evaluations[children]
			c.patterns[them][board], c.empty[board] = s.pattern, s.empty
			if result, ok := c.assess(next, f.big[them].with(board, s), cell, e); ok {
				if result = result.OfMove(); result > score {
					score, settled = result, game.NewMove(board, cell)
				}
				continue
			}
			row := c.guide.BoardRow(board, s.pattern)
			c.rows[them][board] = row
			forcedRow := nnue.WhileForced(c.rows[them][cell])
			if c.empty[cell] == 0 {
				forcedRow = nnue.FreeMoveRow
			}
			e.SetBoards(oldRow, row, forcedRow)
			c.Children[children].Move = game.NewMove(board, cell)
			children++
		}
		c.patterns[them][board], c.rows[them][board], c.empty[board] = old, oldRow, empty
	}
	if score > 0 {
		children = 0
	}
	return children, score, settled
}
