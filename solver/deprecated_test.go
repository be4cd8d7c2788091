package solver_test

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// A second solver answers for the first, which searches nothing itself.
func TestSolveWithAskLearnAndKeep(t *testing.T) {
	forSomeEndgames(t, 17, 10, func(t *testing.T, helper *solver.Solver, p game.Position, truth reference.Minimax) {
		store := newMemoryStore(t)
		s, spent := newSolver(t, solver.Options{Threads: 1, HashBytes: 1 << 20, Store: store}), uint64(0)
		a := s.SolveWith(t.Context(), p, solver.Request{Goal: solver.GoalMoves}, func(p game.Position, q solver.Question, spend func(uint64) bool) solver.Step {
			answer := helper.Ask(t.Context(), p, q, 1<<30)
			if !q.AnsweredBy(answer.Trail[0].Bounds, p.ToMove()) || answer.Branches != nil {
				t.Fatalf("%+v is left open by %+v", q, answer)
			}
			spent += answer.Nodes
			spend(answer.Nodes)
			s.Learn(p, answer.Trail[0], answer.Nodes)
			return answer.Trail[0]
		})
		checkAnalysis(t, a, trueMoves(p, truth), true)
		checkGoal(t, a, solver.GoalMoves)
		if a.Nodes > spent || spent > 0 && len(store.Proofs) == 0 {
			t.Fatalf("%d nodes against the delegate's %d, and %d proofs learnt", a.Nodes, spent, len(store.Proofs))
		}
		if s.Keep(a); store.Proofs[p].Bounds != a.Bounds || len(store.Proofs[p].Line) == 0 {
			t.Fatalf("%+v was kept of %+v", store.Proofs[p], a.Bounds)
		}
		checkStored(t, store, truth)
	})
}

func TestAnOpenQuestionHasABranchForEachMove(t *testing.T) {
	p, q := game.Start(game.Standard), solver.Question{Attacker: game.X, Plies: 40}
	answer := newSolver(t, solver.Options{Threads: 1}).Ask(t.Context(), p, q, 10)
	if len(answer.Branches) != len(p.Moves()) || answer.Branches[0].Works <= 0 || !answer.Branches[0].Valid() || q.AfterMove().Plies != 39 {
		t.Errorf("got %+v", answer)
	}
}
