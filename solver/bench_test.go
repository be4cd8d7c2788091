package solver_test

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// BenchmarkShortEvaluations is eval on a table at --nodes 1000, with positions from all parts of a game.
func BenchmarkShortEvaluations(b *testing.B) {
	var positions []game.Position
	for random := rand.New(rand.NewPCG(1, 1)); len(positions) < 50_000; {
		played := reference.Game(random, game.Standard)
		positions = append(positions, played[random.IntN(len(played)-1)])
	}
	s, calls := newSolver(b, solver.Options{Threads: 1}), 0
	for b.Loop() {
		s.Evaluate(b.Context(), positions[calls%len(positions)], solver.Request{Goal: solver.GoalMoves, Limits: solver.Limits{Nodes: 1000}})
		calls++
	}
	b.ReportMetric(float64(calls)/b.Elapsed().Seconds(), "calls/s")
}
