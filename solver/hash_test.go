package solver_test

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// The table and the memo divide the hash between them, from a size on.
func TestEverySizeOfHashIsGivenWholeAndPlaysOnThreads(t *testing.T) {
	for _, size := range []int64{1 << 10, 16 << 20, 16<<20 + 1, 100_000_007, 600 << 20} {
		s := newSolver(t, solver.Options{Threads: 3, HashBytes: size})
		if got := s.HashBytes(); got != size {
			t.Errorf("asked for %d bytes, and got %d", size, got)
		}
		// This is enough to go round the least memo.
		p := game.Start(game.CodinGame)
		for _, move := range s.BestMove(t.Context(), p, solver.Request{Limits: solver.Limits{Nodes: 400_000}}).Line {
			if err := p.Check(move); err != nil {
				t.Fatalf("with %d bytes: %v", size, err)
			}
			p.Play(move)
		}
		if p.Ply() == 0 {
			t.Errorf("with %d bytes there is no move", size)
		}
	}
}
