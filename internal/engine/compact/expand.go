package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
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
	big := f.big[f.toMove&1]
	if c.parried(f, big.bigBoard) {
		return 0, 0, game.NoMove
	}
	danger, skipped := c.danger(f, big)
	c.children, c.score, c.settled = 0, skipped, game.NoMove
	for boards := f.playable(); boards != 0 && c.score < f.target; boards &= boards - 1 {
		c.expandIn(f, boards.First(), c.worthTrying(f, big.set(shutBoards), danger, boards.First()))
	}
	return c.children, c.score, c.settled
}

// expandIn tries the cells of one board. It marks each for the opponent's eyes alone.
func (c *Position) expandIn(f *frame, board int, cells game.Mask) {
	next, them := &c.frames[c.ply+1], f.toMove&1^1
	board &= 15
	old, oldEmpty, oldMarks, otherBoards := c.patterns[them][board], c.empty[board], c.marks[them^1][board], f.needs
	if c.limited {
		otherBoards = otherBoards.Minus(c.needsIn(board, old, next.attacking))
	}
	for by := theirSteps.in(old); cells != 0; cells &= cells - 1 {
		cell := cells.First() & 15
		s, e := c.boards.of[(old+by[cell])&patternMask], &c.evaluations[c.children]
		if c.guide == nil {
			e = nil
		}
		c.patterns[them][board], c.empty[board], c.marks[them^1][board] = s.pattern(), s.empty(), oldMarks|1<<cell
		if c.limited {
			next.needs = otherBoards.Plus(c.needsIn(board, s.pattern(), next.attacking))
		}
		if score, settled := c.assess(next, f.big[them].with(board, s), cell, e); settled {
			if score = score.OfMove(); score > c.score || c.settled == game.NoMove {
				c.score, c.settled = max(c.score, score), game.NewMove(board, cell)
			}
			if score >= f.target {
				c.children = 0
				break
			}
			continue
		}
		c.Children[c.children] = game.NewMove(board, cell)
		if c.children++; c.guide != nil {
			row, forced := c.guide.BoardRow(board, s.pattern()), c.rows[them][cell]
			if cell == board {
				forced = row
			}
			if forced = nnue.WhileForced(forced); c.empty[cell] == 0 {
				forced = nnue.FreeMoveRow
			}
			e.SetBoards(c.rows[them][board], row, forced)
		}
	}
	c.patterns[them][board], c.empty[board], c.marks[them^1][board] = old, oldEmpty, oldMarks
}
