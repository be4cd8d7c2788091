// Package book knows the openings: the certificates of X's wins under the original
// rules, and books of estimates for every rule set. Both lie over a solver's store.
package book

import (
	_ "embed" // for the built-in books
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
)

var (
	//go:embed builtin/original.book
	original string
	//go:embed builtin/original-both.book
	originalBoth string
	//go:embed builtin/standard.book
	standard string
	//go:embed builtin/standard-both.book
	standardBoth string
	//go:embed builtin/codingame.book
	codinGame string

	builtIn = [...]func() *Book{
		game.Original: onFirstUse(original), game.OriginalBoth: onFirstUse(originalBoth),
		game.Standard: onFirstUse(standard), game.StandardBoth: onFirstUse(standardBoth), game.CodinGame: onFirstUse(codinGame),
	}
)

func onFirstUse(data string) func() *Book {
	return sync.OnceValue(func() *Book {
		b, err := Parse(data)
		if err != nil {
			panic("a built-in book is broken: " + err.Error())
		}
		return b
	})
}

// BuiltIn returns the book that the program has for the rules.
func BuiltIn(rules game.Rules) *Book { return builtIn[rules]() }

// Library says which books of estimates are in use. The zero value has the built-in ones.
type Library struct {
	// Own, if not nil, goes before them.
	Own *Book
	// Closed leaves all of them out. The certificates stay.
	Closed bool
}

// Page looks a position up in the first book that has it.
func (l Library) Page(p game.Position) (Page, bool) {
	if l.Closed {
		return Page{Position: p}, false
	}
	if l.Own != nil {
		if page, ok := l.Own.Page(p); ok {
			return page, true
		}
	}
	return BuiltIn(p.Rules()).Page(p)
}
