// Package book knows X's win from the empty board under the original rules.
package book

import (
	"sync"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/positions/opening"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// A certificate is read only when a position might be in it.
var strategies = [...]func() *certificate.Strategy{
	game.Original:     lazily(game.Original),
	game.OriginalBoth: lazily(game.OriginalBoth),
}

func lazily(rules game.Rules) func() *certificate.Strategy {
	return sync.OnceValue(func() *certificate.Strategy {
		text, _ := opening.Certificate(rules)
		loaded, err := certificate.LoadVerified(text)
		if err != nil {
			panic("the embedded certificate is broken: " + err.Error())
		}
		return loaded.Strategies[0]
	})
}

// Proof returns what the opening certificate proves of a position, with a line
// to the end of the game.
func Proof(p game.Position) (solver.Proof, bool) {
	if !followsCentre(&p) {
		return solver.Proof{}, false
	}
	return strategies[p.Rules()]().Proof(p)
}

// Move returns X's move in a position that the certificate wins. It is a certificate.Chooser.
func Move(p game.Position, _ bool) (game.Move, bool) {
	if !followsCentre(&p) || p.ToMove() != game.X {
		return game.NoMove, false
	}
	m, _, ok := strategies[p.Rules()]().Move(&p)
	return m, ok
}

// Over returns a store that knows the opening certificate as well as what inner
// holds. Inner may be nil, and then nothing is kept.
func Over(inner solver.Store) solver.Store {
	if inner == nil {
		inner = emptyStore{}
	}
	if bookmarks, ok := inner.(solver.Bookmarks); ok {
		return struct {
			store
			solver.Bookmarks
		}{store{inner}, bookmarks}
	}
	return store{inner}
}

type store struct{ solver.Store }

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

type emptyStore struct{}

func (emptyStore) Proof(game.Position) (solver.Proof, bool) { return solver.Proof{}, false }

func (emptyStore) SaveProof(game.Position, solver.Proof) {}

func (emptyStore) Estimate(game.Position, uint64) (solver.Estimate, bool) {
	return solver.Estimate{}, false
}

func (emptyStore) SaveEstimate(game.Position, uint64, solver.Estimate) {}
