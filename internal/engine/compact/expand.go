package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// Child is a move that static tests leave open.
type Child struct {
	Key  game.Key
	Move game.Move
}

// skippedLoss is how long a side lasts after a move that is no candidate.
const skippedLoss = 2

// Expand fills Children, and returns their number and the most that the other moves can
// score. If static tests show a move to succeed, it returns that and the least that it
// scores instead. Static tests must not answer the question about the position itself.
func (c *Position) Expand() (children int, score proved.Score, succeeds game.Move) {
	f := &c.frames[c.ply]
	boards := game.Full &^ f.big[0].set(shutBoards)
	if f.forced != game.Free {
		boards = 1 << (f.forced & 15)
	}
	c.children, c.failure = 0, proved.LossIn(min(f.plies, skippedLoss))
	for danger := c.outline(f.big[f.toMove&1]).danger; boards != 0; boards &= boards - 1 {
		board := boards.First() & 15
		cells := c.empty[board]
		if danger != 0 && f.plies >= skippedLoss {
			cells = c.candidates(f.big[0].set(shutBoards), danger, f.toMove, board)
		}
		them := f.toMove&1 ^ 1
		pattern, row, empty := c.patterns[them][board], c.rows[them][board], c.empty[board]
		succeeds, score = c.expandIn(f, board, cells)
		c.patterns[them][board], c.rows[them][board], c.empty[board] = pattern, row, empty
		if succeeds != game.NoMove {
			return 0, score, succeeds
		}
	}
	return c.children, c.failure, game.NoMove
}

// expandIn tries the cells of one board. It marks each for the opponent's eyes
// alone, and leaves the last mark for the caller to remove.
func (c *Position) expandIn(f *frame, board int, cells game.Mask) (game.Move, proved.Score) {
	next, them := &c.frames[c.ply+1], f.toMove&1^1
	board &= 15
	old, oldRow, keys := c.patterns[them][board], c.rows[them][board], &patternKeys[board]
	by, key, otherBoards := theirSteps.in(old), f.keys[them].Xor(keys.of(old)), f.needs
	if c.limited {
		otherBoards = otherBoards.Minus(c.needsIn(board, old, next.attacking))
	}
	for ; cells != 0; cells &= cells - 1 {
		cell := cells.First() & 15
		s := &c.boards.of[(old+by[cell])&patternMask]
		c.patterns[them][board], c.empty[board] = s.pattern, s.empty
		if c.limited {
			next.needs = otherBoards.Plus(c.needsIn(board, s.pattern, next.attacking))
		}
		e := &c.evaluations[c.children]
		if score, settled := c.assess(next, f.big[them].with(board, s), cell, e); settled {
			if score = score.OfMove(); score >= f.target {
				return game.NewMove(board, cell), score
			}
			c.failure = max(c.failure, score)
			continue
		}
		row := c.row(board, s.pattern)
		c.rows[them][board] = row
		forced, forcedRow := cell, nnue.WhileForced(c.rows[them][cell])
		if c.empty[cell] == 0 {
			forced, forcedRow = game.Free&15, nnue.FreeMoveRow
		}
		e.SetBoards(oldRow, row, forcedRow)
		child := &c.Children[c.children]
		child.Key, child.Move = key.Xor(keys.of(s.pattern)).Xor(forcedKeys[forced&15]), game.NewMove(board, cell)
		c.children++
	}
	return game.NoMove, 0
}

// candidates is tactics.Candidates, given a danger.
func (c *Position) candidates(shut, danger game.Mask, me game.Side, board int) game.Mask {
	mine := &c.boards.of[c.patterns[me&1][board&15]&patternMask]
	var threatened game.Mask
	if danger == 1<<(board&15) {
		_, theirs := mine.pattern.Split()
		threatened = theirs.Completions() & mine.empty
	}
	return tactics.SafeCells(c.rules, board, mine.empty, mine.captures, threatened, shut, danger)
}
