package solver_test

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestASearchKeepsToTheMovesItIsGiven(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 16))
	forSomeEndgames(t, 16, 20, func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax) {
		among := p.Moves()
		random.Shuffle(len(among), func(i, j int) { among[i], among[j] = among[j], among[i] })
		among = among[:(len(among)+1)/2]
		best := slices.MaxFunc(among, func(a, b game.Move) int { return truth.MoveValue(p, a) - truth.MoveValue(p, b) })
		for i, search := range []func(context.Context, game.Position, solver.Request) solver.Analysis{s.Solve, s.Evaluate, s.BestMove} {
			s.Clear()
			a := search(t.Context(), p, solver.Request{Goal: goals[random.IntN(len(goals))], Among: among})
			checkLine(t, p, a.Bounds, a.Line, truth)
			outside := slices.ContainsFunc(a.Moves, func(m solver.MoveValue) bool { return !slices.Contains(among, m.Move) })
			if outside || i < 2 && len(a.Moves) != len(among) || len(among) > 1 && cmp.Compare(truth.MoveValue(p, a.Line[0]), 0) != cmp.Compare(truth.MoveValue(p, best), 0) {
				t.Fatalf("search %d among %v gave %+v", i, among, a.Moves)
			}
		}
	})
}

func TestFewerMovesAreSearchedDeeperAndNotStored(t *testing.T) {
	p, store := game.Start(game.Standard), newMemoryStore(t)
	p.Play(game.NewMove(0, 1))
	request := solver.Request{Limits: solver.Limits{Nodes: 20_000}}
	all := newSolver(t, solver.Options{Threads: 1}).Evaluate(t.Context(), p, request)
	request.Among = []game.Move{p.Moves()[3], game.NewMove(8, 8)}
	one := keepingAll(t, store).Evaluate(t.Context(), p, request)
	if len(one.Moves) != 1 || one.Depth <= all.Depth || len(store.Estimates) > 0 {
		t.Errorf("%d moves to depth %d, against %d for all; %d estimates stored", len(one.Moves), one.Depth, all.Depth, len(store.Estimates))
	}
}
