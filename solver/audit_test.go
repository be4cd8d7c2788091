package solver_test

import (
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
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
			for range 8 {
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

// auditedStore gives way in each call, so that threads take turns node by node even on one core.
type auditedStore struct {
	*solvertest.Store
	hits atomic.Int64
}

func (s *auditedStore) Proof(p game.Position) (solver.Proof, bool) {
	runtime.Gosched()
	proof, ok := s.Store.Proof(p)
	if ok {
		s.hits.Add(1)
	}
	return proof, ok
}

func (s *auditedStore) SaveProof(p game.Position, proof solver.Proof) {
	runtime.Gosched()
	s.Store.SaveProof(p, proof)
}
