package solver_test

import (
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Every inner node that any thread settles goes to the store here. Each round has an
// empty table, and the store as the rounds before it left it.
func TestInnerNodesAgreeWithMinimaxOnThreadsAndAWarmStore(t *testing.T) {
	for _, rules := range game.AllRules() {
		t.Run(rules.String(), func(t *testing.T) {
			random, truth := rand.New(rand.NewPCG(15, uint64(rules))), reference.Minimax{}
			store, seen := &auditedStore{Store: newMemoryStore(t)}, new(witness)
			s := newSolver(t, solver.Options{Threads: 4, HashBytes: 4 << 10, Store: store, Observer: seen})
			s.KeepFrom(0)
			s.CheckpointFrom(0)
			s.PollEvery(2)
			for range map[bool]int{true: 3, false: 8}[testing.Short()] {
				p := reference.Endgame(random, rules, map[bool]int{true: 13, false: 17}[rules.ShutsWonBoards()])
				for round, nodes := range []uint64{20, 60, 0, 0} {
					s.Clear()
					goal := []solver.Goal{solver.GoalResult, solver.GoalMoves}[round%2]
					checkAnalysis(t, s.Solve(t.Context(), p, solver.Request{Goal: goal, Limits: solver.Limits{Nodes: nodes}}), trueMoves(p, truth), goal == solver.GoalMoves)
				}
			}
			checkStored(t, store.Store, truth)
			if len(seen.contradicted) > 0 || store.hits.Load() == 0 {
				t.Errorf("%d contradictions, %d records recalled", len(seen.contradicted), store.hits.Load())
			}
		})
	}
}

// holds asks a solver whether bounds are true, where minimax would take too long.
func holds(t *testing.T, judge *solver.Solver, p game.Position, b solver.Bounds) bool {
	t.Helper()
	_, lower := judge.Secure(t.Context(), p, p.ToMove(), b.Lower)
	_, upper := judge.Secure(t.Context(), p, p.ToMove().Other(), -b.Upper)
	return lower && upper
}

// A search asks the store only about inner nodes that are beyond minimax. So the
// judge here is one thread without a store, which other tests hold to minimax.
func TestLargeInnerNodesAgreeOnThreadsAndAWarmStore(t *testing.T) {
	if testing.Short() {
		t.Skip("half a million nodes")
	}
	judge, deepHits := newSolver(t, solver.Options{Threads: 1}), int64(0)
	for _, suite := range []string{"standard-30", "original-38", "codingame-28"} {
		for _, row := range cases.Load("speed/" + suite)[:2] {
			p, seen := row.Position, new(witness)
			store := &auditedStore{Store: newMemoryStore(t), countedFrom: p.Ply() + 2}
			s := newSolver(t, solver.Options{Threads: 3, HashBytes: 1 << 20, Store: store, Observer: seen})
			s.CheckpointFrom(100)
			for range 4 {
				s.Clear()
				s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalResult, Limits: solver.Limits{Nodes: 15_000}})
			}
			for stored, proof := range store.Proofs {
				if len(seen.contradicted) > 0 || !holds(t, judge, stored, proof.Bounds) {
					t.Fatalf("%s: %+v, after %d contradictions", notation.FormatPosition(stored), proof, len(seen.contradicted))
				}
			}
			deepHits += store.hits.Load()
		}
	}
	if deepHits == 0 {
		t.Error("no inner node was recalled")
	}
}

// auditedStore gives way in each call, so that threads take turns node by node even on one core.
type auditedStore struct {
	*solvertest.Store
	// hits counts the proofs that were found, from that ply on.
	hits        atomic.Int64
	countedFrom int
}

func (s *auditedStore) Proof(p game.Position) (solver.Proof, bool) {
	runtime.Gosched()
	proof, ok := s.Store.Proof(p)
	if ok && p.Ply() >= s.countedFrom {
		s.hits.Add(1)
	}
	return proof, ok
}

func (s *auditedStore) SaveProof(p game.Position, proof solver.Proof) {
	runtime.Gosched()
	s.Store.SaveProof(p, proof)
}
