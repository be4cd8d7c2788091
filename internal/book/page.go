package book

import (
	"cmp"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Page is what a book says of a position, as that position shows it.
type Page struct {
	Position game.Position
	// Depth and Nodes are as in Entry.
	Depth int
	Nodes uint64
	// Rows holds the distinct moves, best first.
	Rows []Row
}

// Row is a move with its value and main line. Only a certificate or the end of the game proves anything of it.
type Row struct {
	solver.MoveValue
	// Mirrors holds the other moves that are the same by symmetry.
	Mirrors []game.Move
	// Nodes is that of the position after the move, or 0 if the book ends with the move.
	Nodes uint64
}

// Page looks a position up.
func (b *Book) Page(p game.Position) (Page, bool) {
	entry, values, ok := b.values(p)
	if !ok {
		return Page{Position: p}, false
	}
	page := Page{Position: p, Depth: entry.Depth, Nodes: entry.Nodes}
	for _, group := range DistinctMoves(p) {
		page.Rows = append(page.Rows, b.row(p, group, values[group[0]]))
	}
	slices.SortStableFunc(page.Rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(b.Expected, a.Expected), cmp.Compare(b.Lower, a.Lower), cmp.Compare(b.Upper, a.Upper))
	})
	return page, true
}

// values returns the value of every legal move.
func (b *Book) values(p game.Position) (Entry, map[game.Move]Value, bool) {
	canonical, symmetry := p.Canonical()
	entry, ok := b.Entry(canonical)
	if !ok {
		return Entry{}, nil, false
	}
	values := map[game.Move]Value{}
	for i, group := range DistinctMoves(canonical) {
		for _, move := range group {
			values[move.Transform(symmetry.Inverse())] = entry.Values[i]
		}
	}
	return entry, values, true
}

func (b *Book) row(p game.Position, group []game.Move, value Value) Row {
	row, next := Row{Mirrors: group[1:]}, p.After(group[0])
	after, rest := proved.Unbounded(), []game.Move(nil)
	if next.Status() != game.Ongoing {
		after = proved.Exactly(proved.Final(&next))
	} else if proof, ok := Proof(next); ok {
		after, rest = proved.Bounds{Lower: proved.Score(proof.Bounds.Lower), Upper: proved.Score(proof.Bounds.Upper)}, proof.Line
	} else {
		rest = b.mainLine(next)
	}
	bounds := after.OfMove()
	row.Bounds = solver.Bounds{Lower: solver.Score(bounds.Lower), Upper: solver.Score(bounds.Upper)}
	row.Move, row.Expected, row.Line = group[0], bounds.Clamp(value.Expected()), append([]game.Move{group[0]}, rest...)
	canonical, _ := next.Canonical()
	if entry, ok := b.Entry(canonical); ok {
		row.Nodes = entry.Nodes
	}
	return row
}

// mainLine follows the best moves to the end of the book.
func (b *Book) mainLine(p game.Position) (line []game.Move) {
	for _, values, ok := b.values(p); ok; _, values, ok = b.values(p) {
		best := slices.MaxFunc(p.Moves(), func(a, b game.Move) int { return cmp.Compare(values[a], values[b]) })
		line = append(line, best)
		p.Play(best)
	}
	return line
}

// Estimate returns the page with every legal move.
func (page *Page) Estimate() solver.Estimate {
	estimate, listed := solver.Estimate{Depth: page.Depth, Nodes: page.Nodes}, map[game.Move]bool{}
	for s := range game.Symmetries {
		if page.Position.Transform(s) != page.Position {
			continue
		}
		for _, row := range page.Rows {
			if move := row.Move.Transform(s); !listed[move] {
				listed[move] = true
				estimate.Moves = append(estimate.Moves, solver.MoveEstimate{Line: variation.Transform(row.Line, s), Expected: row.Expected})
			}
		}
	}
	return estimate
}
