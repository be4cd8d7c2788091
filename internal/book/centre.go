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

// followsCentre is a quick test that every position of the strategy passes, and
// few others: X has only the middle of the centre board, and O has filled the rest first.
func followsCentre(p *game.Position) bool {
	if p.Rules().ShutsWonBoards() || p.Marks(game.X, centre)&^(1<<centre) != 0 {
		return false
	}
	return p.Marks(game.O, centre).Count() == min(8, p.MarkCount(game.O))
}
