package web

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/internal/book/listing"
	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
)

// bookMove is a row of the opening explorer.
type bookMove struct {
	Choice view.Choice `json:"choice"`
	// Mirrors counts the other moves that are the same by symmetry.
	Mirrors int `json:"mirrors"`
	// Nodes is the work behind the move, in short.
	Nodes string `json:"nodes"`
}

// bookMoves gives none for a position that no book has.
func (s *Server) bookMoves(_ context.Context, at place) ([]bookMove, error) {
	p, err := at.position()
	if err != nil {
		return nil, err
	}
	page, _ := s.options.Library.Page(p)
	moves := make([]bookMove, len(page.Rows))
	for i, row := range page.Rows {
		moves[i] = bookMove{view.NewChoice(p, row.MoveValue), len(row.Mirrors), listing.ShortCount(row.Nodes)}
	}
	return moves, nil
}
