package book

import "github.com/uttt-analyze/uttt-analyze/game"

const centre = 4

// Centre plays X's strategy from Bertholon, Géraud-Stewart, Kugelmann, Lenoir and
// Naccache, "At Most 43 Moves, At Least 29" (arXiv 2006.02353). X sends O to the
// centre board until it is full, and then to two opposite boards. It is a certificate.Chooser.
func Centre(p game.Position, _ bool) (game.Move, bool) {
	if !followsCentre(&p) || p.ToMove() != game.X {
		return game.NoMove, false
	}
	board := p.Forced()
	switch {
	case p.Ply() == 0:
		return game.NewMove(centre, centre), true
	case p.Empty(centre) != 0:
		return game.NewMove(board, centre), board != game.Free
	}
	f := lastNamed(&p)
	g := 8 - f
	if board == game.Free {
		board = g
	}
	cell := f
	if !p.Empty(board).Has(f) {
		cell = g
	}
	m := game.NewMove(board, cell)
	return m, p.Check(m) == nil
}

// lastNamed returns the board that O's eighth move named: the one whose centre X did not take.
func lastNamed(p *game.Position) int {
	board := 0
	for board < 8 && p.Marks(game.X, board).Has(centre) {
		board++
	}
	return board
}

func followsCentre(p *game.Position) bool {
	return !p.Rules().ShutsWonBoards() && exchangesIn(p, centre)
}

// exchangesIn is a quick test that every position of a strategy of exchanges passes, and few
// others: in the board X has only the cell that names it, and O has filled the rest first.
func exchangesIn(p *game.Position, board int) bool {
	return p.Marks(game.X, board)&^(1<<board) == 0 && p.Marks(game.O, board).Count() == min(8, p.MarkCount(game.O))
}
