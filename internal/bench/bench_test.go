package bench_test

import (
	"runtime"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/bench"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// signature is the total of "uttt-analyze bench --nodes 20000 --hash 64MiB". It changes only with
// a change that is meant to alter what the searches do.
const signature = 505594

func TestSignature(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("other processors fuse multiplications with additions, and round proof numbers otherwise")
	}
	s := solvertest.New(t, solver.Options{Threads: 1, HashBytes: 64 << 20})
	if nodes := bench.Total(bench.Run(t.Context(), s, 20_000)).Nodes; nodes != signature {
		t.Errorf("the signature is now %d, and was %d", nodes, signature)
	}
}

// An estimate of the bench ends at its node limit whatever the search does, so a fixed depth signs that search.
const estimateSignature = 260506

func TestEstimateSignature(t *testing.T) {
	s, nodes := solvertest.New(t, solver.Options{Threads: 1, HashBytes: 64 << 20}), uint64(0)
	for _, rules := range game.AllRules() {
		nodes += s.BestMove(t.Context(), game.Start(rules), solver.Request{Limits: solver.Limits{Depth: 10}}).Nodes
	}
	if runtime.GOARCH == "amd64" && nodes != estimateSignature {
		t.Errorf("the estimates' signature is now %d, and was %d", nodes, estimateSignature)
	}
}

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
