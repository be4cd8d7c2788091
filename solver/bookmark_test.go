package solver_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// shelf keeps one bookmark and no proofs, so that only the bookmark can save work.
type shelf struct {
	solver.Store
	witness
	bookmark []byte
	written  [][]byte
	// extraRoom comes on top of a room that is too small for lessons.
	extraRoom int64
}

func (*shelf) SaveProof(game.Position, solver.Proof) {}

func (s *shelf) ReadBookmark(_ game.Position, read func(io.Reader)) {
	if s.bookmark != nil {
		read(bytes.NewReader(s.bookmark))
	}
}

func (s *shelf) WriteBookmark(_ game.Position, write func(io.Writer, int64) error) {
	var buffer bytes.Buffer
	if write(&buffer, 1<<20+s.extraRoom) == nil {
		s.bookmark, s.written = buffer.Bytes(), append(s.written, buffer.Bytes())
	}
}

func (s *shelf) DropBookmark(game.Position) { s.bookmark = nil }

func solveFrom(t *testing.T, p game.Position, bookmark []byte, limits solver.Limits) (solver.Analysis, *shelf) {
	t.Helper()
	return solveOn(t, p, &shelf{Store: newMemoryStore(t), bookmark: bookmark}, limits)
}

func solveOn(t *testing.T, p game.Position, store *shelf, limits solver.Limits) (solver.Analysis, *shelf) {
	t.Helper()
	s := newSolver(t, solver.Options{Threads: 1, HashBytes: 64 << 20, Store: store, Observer: &store.witness})
	s.BookmarkEvery(50_000)
	return s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalWin, Limits: limits}), store
}

func TestBookmarks(t *testing.T) {
	if testing.Short() {
		t.Skip("several proofs of a third of a million nodes")
	}
	p := suiteRow(t, "standard-30", "standard-30-15")
	whole, kept := solveFrom(t, p, nil, solver.Limits{})
	if kept.bookmark != nil || len(kept.written) < 3 {
		t.Fatalf("a finished proof wrote %d bookmarks, and left one of %d bytes", len(kept.written), len(kept.bookmark))
	}
	last := kept.written[len(kept.written)-1]
	resume := func(t *testing.T, bookmark []byte) uint64 {
		t.Helper()
		rest, _ := solveFrom(t, p, bookmark, solver.Limits{})
		if rest.Result() != whole.Result() {
			t.Fatalf("got %v, want %v", rest.Result(), whole.Result())
		}
		return rest.Nodes
	}

	t.Run("a killed proof goes on from the last", func(t *testing.T) {
		if rest := resume(t, last); rest > whole.Nodes/2 {
			t.Errorf("%d more nodes, against %d in all", rest, whole.Nodes)
		}
	})
	t.Run("only a run that resumes says so", func(t *testing.T) {
		if _, again := solveFrom(t, p, last, solver.Limits{Nodes: 21_000}); len(kept.resumed) != 0 || len(again.resumed) != 1 || again.resumed[0] < whole.Nodes/2 {
			t.Errorf("the first run resumed after %v nodes, and the second after %v", kept.resumed, again.resumed)
		}
	})
	t.Run("a limit leaves one", func(t *testing.T) {
		half, stopped := solveFrom(t, p, nil, solver.Limits{Nodes: whole.Nodes / 2})
		if both := half.Nodes + resume(t, stopped.bookmark); both > whole.Nodes*13/10 {
			t.Errorf("%d nodes in two runs, against %d in one", both, whole.Nodes)
		}
	})
	t.Run("a stopped proof keeps its lessons, and can do without them", func(t *testing.T) {
		_, stopped := solveOn(t, p, &shelf{Store: newMemoryStore(t), extraRoom: 63 << 20}, solver.Limits{Nodes: whole.Nodes * 3 / 4})
		const amongLessons = 1000
		taught := resume(t, stopped.bookmark)
		stopped.bookmark[amongLessons]++
		if untaught := resume(t, stopped.bookmark); untaught == taught || untaught > whole.Nodes*2/3 {
			t.Errorf("%d more nodes with the lessons and %d without, against %d in all", taught, untaught, whole.Nodes)
		}
	})
	t.Run("damage changes no answer", func(t *testing.T) {
		random, damaged := rand.New(rand.NewPCG(5, 5)), bytes.Clone(last)
		for range len(damaged) / 50 {
			damaged[8+random.IntN(len(damaged)-8)] ^= 1 << random.IntN(8)
		}
		if rest := resume(t, damaged); rest < whole.Nodes/2 {
			t.Errorf("only %d nodes of %d, so the damaged bookmark was used", rest, whole.Nodes)
		}
	})
}
