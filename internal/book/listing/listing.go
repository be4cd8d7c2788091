// Package listing shows a book: as text or JSON to some depth, and as a table for a bot.
package listing

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
)

// Listing says how much of a book to show.
type Listing struct {
	// Own, if not nil, is shown in place of the built-in books.
	Own *book.Book
	// Depth is in plies, and Top the most moves of a position. 0 sets no limit on either.
	Depth, Top int
}

// Tree is the part of a book from one position on.
type Tree struct {
	book.Page
	// InBook is false if there is nothing but the position.
	InBook bool
	// branches has the order of Rows, and hidden counts the rows that Top has cut.
	branches []branch
	hidden   int
}

// branch is what follows a move. A position is listed once, since the orders of
// moves that reach it can be too many to count.
type branch struct {
	*Tree
	transposes bool
}

// Tree gathers the pages from the position on.
func (l Listing) Tree(p game.Position) *Tree {
	b := l.Own
	if b == nil {
		b = book.BuiltIn(p.Rules())
	}
	return l.gather(b, p, 1, map[game.Position]bool{})
}

func (l Listing) gather(b *book.Book, p game.Position, ply int, listed map[game.Position]bool) *Tree {
	t := new(Tree)
	if t.Page, t.InBook = b.Page(p); l.Top > 0 && len(t.Rows) > l.Top {
		t.Rows, t.hidden = t.Rows[:l.Top], len(t.Rows)-l.Top
	}
	t.branches = make([]branch, len(t.Rows))
	for i, row := range t.Rows {
		if row.Nodes == 0 || ply == l.Depth {
			continue
		}
		next := p.After(row.Move)
		canonical, _ := next.Canonical()
		if t.branches[i].transposes = listed[canonical]; !listed[canonical] {
			listed[canonical] = true
			t.branches[i].Tree = l.gather(b, next, ply+1, listed)
		}
	}
	return t
}
