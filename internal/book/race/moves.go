package race

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// child is a move that needs a search. Most are never made.
type child struct {
	needs tactics.LineNeeds
	merit int
	// spare is the most moves that X can waste after this one, and still win in time.
	spare int8
	move  game.Move
}

// expand appends the moves that need a search while X has so many left, or
// reports that one of them serves the mover with none.
func (r *Race) expand(p *game.Position, n tactics.LineNeeds, left int, children []child) (_ []child, moverSucceeds bool) {
	if p.ToMove() == game.X {
		return r.attacks(p, n, left-1, children)
	}
	return r.defences(p, n, left, children)
}

func (r *Race) attacks(p *game.Position, n tactics.LineNeeds, leftAfter int, children []child) (_ []child, wins bool) {
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		for cells := p.Empty(board); cells != 0; cells &= cells - 1 {
			cell := cells.First()
			next := r.needs.after(p, n, board, cell)
			if next != n && next.Within(0) != 0 {
				return nil, true
			}
			if next.Within(leftAfter) == 0 || !r.cells.Has(cell) {
				continue
			}
			noneToSpare := next.Within(leftAfter-1) == 0
			if noneToSpare && cell != board && canSendOn(p, board, cell, game.Full&^usefulBoards(p, next, leftAfter)) {
				continue
			}
			children = append(children, child{needs: next, move: game.NewMove(board, cell), spare: int8(leftAfter - next.Fewest())})
		}
	}
	return children, false
}

func (r *Race) defences(p *game.Position, n tactics.LineNeeds, left int, children []child) (_ []child, holds bool) {
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		full := p.Shut() | ifLastCell(p, board)
		for cells := p.Empty(board); cells != 0; cells &= cells - 1 {
			cell := cells.First()
			next := r.needs.after(p, n, board, cell)
			fewest := next.Fewest()
			if !(full | usefulBoards(p, next, fewest)).Has(cell) {
				fewest++
			}
			if fewest > left {
				return nil, true
			}
			children = append(children, child{needs: next, move: game.NewMove(board, cell), spare: int8(left - fewest)})
		}
	}
	return children, false
}

// usefulBoards returns where a mark can help a line that needs at most so many.
func usefulBoards(p *game.Position, n tactics.LineNeeds, marks int) game.Mask {
	return n.Within(marks).Boards() &^ p.Won(game.X)
}

// canSendOn reports whether O, once sent from one board to another, can force X
// into one of the targets. Either move may fill its board, which is then no target.
func canSendOn(p *game.Position, from, to int, targets game.Mask) bool {
	return p.Empty(to)&targets&^(p.Shut()|ifLastCell(p, from)|ifLastCell(p, to)) != 0
}

func ifLastCell(p *game.Position, board int) game.Mask {
	empty := p.Empty(board)
	return game.Mask(count(empty&(empty-1) == 0)) << (board & 15)
}
