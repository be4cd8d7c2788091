package solver_test

import (
	"context"
	"reflect"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// keepingAll returns a solver to which every search is a costly one.
func keepingAll(t *testing.T, store solver.Store) *solver.Solver {
	t.Helper()
	s := newSolver(t, solver.Options{Threads: 1, Store: store})
	s.KeepFrom(0)
	return s
}

func suiteRow(t *testing.T, suite, id string) game.Position {
	t.Helper()
	for _, row := range cases.Load("speed/" + suite) {
		if row.Cells["id"] == id {
			return row.Position
		}
	}
	t.Fatalf("there is no %s", id)
	return game.Position{}
}

func TestACostlyAnswerComesBackWithoutASearch(t *testing.T) {
	for _, row := range cases.Load("cases/endgames")[:10] {
		store, request := newMemoryStore(t), solver.Request{Goal: solver.GoalMoves}
		first := keepingAll(t, store).Evaluate(t.Context(), row.Position, request)
		again := newSolver(t, solver.Options{Store: store}).Evaluate(t.Context(), row.Position, request)
		checkAnalysis(t, again, moveScores(t, row.Cells["moves"]), true)
		checkGoal(t, again, solver.GoalMoves)
		if again.Nodes != 0 || again.Bounds != first.Bounds {
			t.Fatalf("%s: %d nodes for %+v", row.Cells["position"], again.Nodes, again.Bounds)
		}
	}
}

// Each search starts from an empty table and what stopped searches before it stored.
func TestAllThatIsStoredAgreesWithMinimax(t *testing.T) {
	forEndgames(t, 7, func(t *testing.T, _ *solver.Solver, p game.Position, truth reference.Minimax) {
		store := newMemoryStore(t)
		s := keepingAll(t, store)
		for i, nodes := range []uint64{3, 10, 10, 30, 30, 100, 0} {
			at, request := p, solver.Request{Goal: goals[(i+p.Ply())%len(goals)], Limits: solver.Limits{Nodes: nodes}}
			if next := p.After(p.Moves()[0]); i%3 == 1 && next.Status() == game.Ongoing {
				at = next
			}
			s.Clear()
			checkAnalysis(t, s.Evaluate(t.Context(), at, request), trueMoves(at, truth), true)
			checkStored(t, store, truth)
		}
	})
}

func TestACheapAnswerIsNotStored(t *testing.T) {
	store, p := newMemoryStore(t), game.Start(game.Standard)
	a := newSolver(t, solver.Options{Store: store}).Evaluate(t.Context(), p, solver.Request{Limits: solver.Limits{Nodes: 100}})
	if a.Time < 40*time.Millisecond && len(store.Proofs)+len(store.Estimates) > 0 {
		t.Fatalf("a search of %v was stored", a.Time)
	}
}

func TestEstimatesAreKeptApartFromProofs(t *testing.T) {
	store, p := newMemoryStore(t), game.Start(game.Standard)
	first := keepingAll(t, store).Evaluate(t.Context(), p, solver.Request{Limits: solver.Limits{Depth: 5}})
	again := newSolver(t, solver.Options{Store: store}).Evaluate(t.Context(), p, solver.Request{Limits: solver.Limits{Time: time.Microsecond}, Recall: true})
	if again.Nodes != 0 || again.Depth != 5 || !reflect.DeepEqual(again.Moves, first.Moves) {
		t.Errorf("recalled depth %d with %d nodes", again.Depth, again.Nodes)
	}
	if len(store.Proofs) != 0 || again.Result() != solver.Unknown {
		t.Errorf("%d proofs and the result %v came of an estimate", len(store.Proofs), again.Result())
	}
}

func TestAStoppedProofResumesFromTheStore(t *testing.T) {
	if testing.Short() {
		t.Skip("several proofs of 100,000 nodes")
	}
	solve := func(p game.Position, store solver.Store, nodes uint64) solver.Analysis {
		s := newSolver(t, solver.Options{Threads: 1, Store: store})
		// Proofs this short finish no part of the usual size until their very end.
		s.CheckpointFrom(200)
		return s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalWin, Limits: solver.Limits{Nodes: nodes}})
	}
	// A second run takes another path, so one position would say little.
	var wholeNodes, restNodes uint64
	for _, id := range []string{"standard-30-15", "standard-30-45"} {
		p, store := suiteRow(t, "standard-30", id), newMemoryStore(t)
		whole := solve(p, nil, 0)
		solve(p, store, whole.Nodes*19/20)
		rest := solve(p, store, 0)
		if rest.Result() != whole.Result() {
			t.Errorf("%s: %v when resumed, and %v in one run", id, rest.Result(), whole.Result())
		}
		wholeNodes, restNodes = wholeNodes+whole.Nodes, restNodes+rest.Nodes
	}
	if restNodes > wholeNodes*3/4 {
		t.Errorf("%d more nodes, against %d in one run", restNodes, wholeNodes)
	}
}

func TestACancelledCallStillAnswers(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s, p := newSolver(t, solver.Options{Threads: 2}), game.Start(game.CodinGame)
	request := solver.Request{Goal: solver.GoalMoves, Progress: func(solver.Analysis) { cancel() }}
	for _, call := range []func(context.Context, game.Position, solver.Request) solver.Analysis{s.Evaluate, s.Solve, s.BestMove} {
		a := call(ctx, p, request)
		if playOut(t, p, a.Line); a.Result() != solver.Unknown || len(a.Line) == 0 {
			t.Errorf("got %v and the line %v", a.Result(), a.Line)
		}
	}
}
