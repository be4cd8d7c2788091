package bench_test

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/bench"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// BenchmarkRun is the workload of the profile that guides the build.
func BenchmarkRun(b *testing.B) {
	s := solvertest.New(b, solver.Options{Threads: 1})
	for b.Loop() {
		b.ReportMetric(float64(bench.Total(bench.Run(b.Context(), s, bench.DefaultNodes)).NodesPerSecond()), "nodes/s")
		if _, err := game.Perft(b.Context(), game.Start(game.Original), 8); err != nil {
			b.Fatal(err)
		}
	}
}
