package book

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Over is Library.Over with the built-in books.
func Over(inner solver.Store) solver.Store { return Library{}.Over(inner) }

// Over returns a store that knows the certificates and the books as well as what
// inner holds. Inner may be nil, and then nothing is kept.
func (l Library) Over(inner solver.Store) solver.Store {
	if inner == nil {
		inner = emptyStore{}
	}
	if bookmarks, ok := inner.(solver.Bookmarks); ok {
		return struct {
			store
			solver.Bookmarks
		}{store{inner, l}, bookmarks}
	}
	return store{inner, l}
}

type store struct {
	solver.Store
	library Library
}

func (s store) Proof(p game.Position) (solver.Proof, bool) {
	kept, isKept := s.Store.Proof(p)
	known, isKnown := Proof(p)
	if !isKnown {
		return kept, isKept
	}
	if merged, agree := known.Merge(kept); isKept && agree {
		return merged, true
	}
	return known, true
}

func (store) CertifiedProof(p game.Position) (solver.Proof, bool) { return Proof(p) }

func (s store) BookEstimate(p game.Position) (solver.Estimate, bool) {
	page, ok := s.library.Page(p)
	return page.Estimate(), ok
}

type emptyStore struct{}

func (emptyStore) Proof(game.Position) (solver.Proof, bool) { return solver.Proof{}, false }

func (emptyStore) SaveProof(game.Position, solver.Proof) {}

func (emptyStore) Estimate(game.Position, uint64) (solver.Estimate, bool) {
	return solver.Estimate{}, false
}

func (emptyStore) SaveEstimate(game.Position, uint64, solver.Estimate) {}
