package solvertest

import (
	"sync"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Store is a solver.Store in memory, which checks all that it is given against the contract of a Proof.
type Store struct {
	t         testing.TB
	lock      sync.Mutex
	Proofs    map[game.Position]solver.Proof
	Estimates map[game.Position]solver.Estimate
}

// NewStore returns an empty store.
func NewStore(t testing.TB) *Store {
	return &Store{t: t, Proofs: map[game.Position]solver.Proof{}, Estimates: map[game.Position]solver.Estimate{}}
}

// Proof is as in solver.Store.
func (m *Store) Proof(p game.Position) (solver.Proof, bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	proof, ok := m.Proofs[p]
	return proof, ok
}

// SaveProof is as in solver.Store.
func (m *Store) SaveProof(p game.Position, proof solver.Proof) {
	m.lock.Lock()
	defer m.lock.Unlock()
	_, err := variation.Follow(p, proof.Line)
	ok := err == nil && proof.Bounds.Valid()
	if old, known := m.Proofs[p]; known && ok {
		proof, ok = old.Merge(proof)
	}
	if !ok {
		m.t.Errorf("impossible proof %+v", proof)
	}
	m.Proofs[p] = proof
}

// Estimate is as in solver.Store.
func (m *Store) Estimate(p game.Position, _ uint64) (solver.Estimate, bool) {
	m.lock.Lock()
	defer m.lock.Unlock()
	estimate, ok := m.Estimates[p]
	return estimate, ok
}

// SaveEstimate is as in solver.Store.
func (m *Store) SaveEstimate(p game.Position, _ uint64, estimate solver.Estimate) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.Estimates[p] = estimate
}
