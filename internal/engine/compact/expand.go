package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// skippedLoss is how long a side lasts after a move that is no candidate.
const skippedLoss = 2

// Expand fills Children with the moves that static tests leave open, and returns their number. It also
// returns the most that the other moves can score, and the best of those that it has tried. If static
// tests show a move to succeed, there are no children, and the score is the least that it gets, which
// reaches the Target. Static tests must not answer the question about the position itself.
func (c *Position) Expand() (children int, score proved.Score, settled game.Move) {
	f := &c.frames[c.ply]
	boards := game.Full &^ f.big[0].set(shutBoards)
	if f.forced != game.Free {
		boards = 1 << (f.forced & 15)
	}
	c.children, c.score, c.settled = 0, proved.LossIn(min(f.plies, skippedLoss)), game.NoMove
	for danger := c.outline(f.big[f.toMove&1]).danger; boards != 0 && c.score < f.target; boards &= boards - 1 {
		board := boards.First() & 15
		cells := c.empty[board]
		if danger != 0 && f.plies >= skippedLoss {
			cells = c.candidates(f.big[0].set(shutBoards), danger, f.toMove, board)
		}
		them := f.toMove&1 ^ 1
		pattern, row, empty := c.patterns[them][board], c.rows[them][board], c.empty[board]
		c.expandIn(f, board, cells)
		c.patterns[them][board], c.rows[them][board], c.empty[board] = pattern, row, empty
	}
	return c.children, c.score, c.settled
}

// trial is a mark in a cell, as the opponent sees it.
type trial struct {
	big     bigBoard
	row     uint32
	pattern nnue.Pattern
	empty   game.Mask
}

// expandIn tries the cells of one board. It marks each for the opponent's eyes
// alone, and leaves the last mark for the caller to remove.
func (c *Position) expandIn(f *frame, board int, cells game.Mask) {
	next, them := &c.frames[c.ply+1], f.toMove&1^1
	board &= 15
	old, oldRow, otherBoards := c.patterns[them][board], c.rows[them][board], f.needs
	if c.limited {
		otherBoards = otherBoards.Minus(c.needsIn(board, old, next.attacking))
	}
	c.lookUp(f.big[them], board, old, cells)
	for ; cells != 0; cells &= cells - 1 {
		cell := cells.First() & 15
		t, e := &c.trials[cell], &c.evaluations[c.children]
		c.patterns[them][board], c.empty[board] = t.pattern, t.empty
		if c.limited {
			next.needs = otherBoards.Plus(c.needsIn(board, t.pattern, next.attacking))
		}
		if score, settled := c.assess(next, t.big, cell, e); settled {
			if score = score.OfMove(); score > c.score || c.settled == game.NoMove {
				c.score, c.settled = max(c.score, score), game.NewMove(board, cell)
			}
			if score >= f.target {
				c.children = 0
				return
			}
			continue
		}
		c.rows[them][board] = t.row
		forcedRow := nnue.WhileForced(c.rows[them][cell])
		if c.empty[cell] == 0 {
			forcedRow = nnue.FreeMoveRow
		}
		e.SetBoards(oldRow, t.row, forcedRow)
		c.Children[c.children] = game.NewMove(board, cell)
		c.children++
	}
}

// lookUp fills the trials. With no branch between them, their reads wait for memory together.
func (c *Position) lookUp(big bigBoard, board int, old nnue.Pattern, cells game.Mask) {
	for by := theirSteps.in(old); cells != 0; cells &= cells - 1 {
		cell := cells.First() & 15
		s, t := &c.boards.of[(old+by[cell])&patternMask], &c.trials[cell]
		t.big, t.pattern, t.empty, t.row = big.with(board, s), s.pattern, s.empty, c.row(board, s.pattern)
	}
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
