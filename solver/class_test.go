package solver_test

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// lessonsOf solves a position in a class, and returns all that it would send.
func lessonsOf(t *testing.T, p game.Position) (batches [][]byte) {
	t.Helper()
	class := solver.Class{Name: "a", Send: func(lessons []byte) { batches = append(batches, lessons) }}
	newSolver(t, solver.Options{Threads: 1, HashBytes: 1 << 20}).Solve(t.Context(), p, solver.Request{Class: class})
	return batches
}

func TestLessonsSaveWorkOnlyInTheirClass(t *testing.T) {
	p := reference.Endgame(rand.New(rand.NewPCG(4, 4)), game.Original, 26)
	alone := newSolver(t, solver.Options{Threads: 1}).Solve(t.Context(), p, solver.Request{})
	for name, taught := range map[string]bool{"a": true, "b": false, "": false} {
		s := newSolver(t, solver.Options{Threads: 1})
		for _, lessons := range lessonsOf(t, p) {
			s.TakeLessons("a", lessons)
		}
		a := s.Solve(t.Context(), p, solver.Request{Class: solver.Class{Name: name}})
		if a.Bounds != alone.Bounds || taught != (a.Nodes < alone.Nodes/2) {
			t.Errorf("class %q: %v in %d nodes, against %v in %d", name, a.Bounds, a.Nodes, alone.Bounds, alone.Nodes)
		}
	}
}

func TestFalseLessonsReachNoOtherClassAndNoStore(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	forEndgames(t, 11, func(t *testing.T, _ *solver.Solver, p game.Position, truth reference.Minimax) {
		store := newMemoryStore(t)
		s := keepingAll(t, store)
		for _, lessons := range lessonsOf(t, p) {
			// A lesson ends in its bounds.
			for end := 25; end <= len(lessons); end += 24 {
				lessons[end-1], lessons[end-2] = byte(random.IntN(256)), byte(random.IntN(256))
			}
			s.TakeLessons("a", lessons)
		}
		s.AskInClass(t.Context(), p, solver.Question{Attacker: p.ToMove(), Plies: game.MaxPlies}, 1000, solver.Class{Name: "a"})
		if len(store.Proofs) > 0 {
			t.Fatalf("a class stored %v", store.Proofs)
		}
		for _, name := range []string{"b", ""} {
			checkAnalysis(t, s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalMoves, Class: solver.Class{Name: name}}), trueMoves(p, truth), true)
		}
	})
}

func TestAClassStoresNothing(t *testing.T) {
	store, p := newMemoryStore(t), cases.Load("speed/standard-30")[0].Position
	request := solver.Request{Goal: solver.GoalWin, Class: solver.Class{Name: "a"}}
	keepingAll(t, store).Solve(t.Context(), p, request)
	inClass := len(store.Proofs)
	request.Class = solver.Class{}
	if keepingAll(t, store).Solve(t.Context(), p, request); inClass != 0 || len(store.Proofs) == 0 {
		t.Errorf("%d proofs were stored in a class, and %d outside it", inClass, len(store.Proofs))
	}
}
