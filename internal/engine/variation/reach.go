package variation

import "github.com/uttt-analyze/uttt-analyze/game"

// MayLead reports whether play from one position might reach the other, or one that
// shares its key. It goes by the marks alone, so only a no is certain.
func MayLead(from, to *game.Position) bool {
	if from.Rules() != to.Rules() || from.Decided()&^to.Decided() != 0 {
		return false
	}
	for board := range 9 {
		switch {
		case !to.Decided().Has(board):
			if from.Marks(game.X, board)&^to.Marks(game.X, board)|from.Marks(game.O, board)&^to.Marks(game.O, board) != 0 {
				return false
			}
		case !to.Rules().ShutsWonBoards() && to.Empty(board)&^from.Empty(board) != 0:
			return false
		}
	}
	return from.Won(game.X)&^to.Won(game.X)|from.Won(game.O)&^to.Won(game.O) == 0
}

// Images holds positions in all their mirror images.
type Images []game.Position

// Add takes in a position.
func (images *Images) Add(p game.Position) {
	for symmetry := range game.Symmetries {
		*images = append(*images, p.Transform(symmetry))
	}
}

// MayFollow reports whether play from p might reach one of the positions.
func (images Images) MayFollow(p *game.Position) bool {
	for i := range images {
		if MayLead(p, &images[i]) {
			return true
		}
	}
	return false
}

// MayPrecede reports whether play from one of the positions might reach p.
func (images Images) MayPrecede(p *game.Position) bool {
	for i := range images {
		if MayLead(&images[i], p) {
			return true
		}
	}
	return false
}
