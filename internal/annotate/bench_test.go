package annotate

import (
	"os"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func BenchmarkReview(b *testing.B) {
	text, err := os.ReadFile("../../positions/examples/game.pgn")
	if err != nil {
		b.Fatal(err)
	}
	item, err := notation.Parse(string(text), notation.Options{})
	if err != nil {
		b.Fatal(err)
	}
	s, job := solvertest.New(b, solver.Options{Threads: 1}), NewJob(item.Game, Budget{Position: solver.Limits{Nodes: 10_000}})
	for b.Loop() {
		s.Clear()
		Run(b.Context(), s, job)
	}
}
