package grow

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func newJob(t *testing.T, rules game.Rules, positions, threads int) Job {
	t.Helper()
	return Job{
		Path: filepath.Join(t.TempDir(), "test.book"), Rules: rules, Positions: positions, Nodes: 20, Threads: threads,
		Solver: solvertest.New(t, solver.Options{Threads: threads, HashBytes: 1 << 20, Store: book.Over(nil)}),
	}
}

func run(ctx context.Context, t *testing.T, job Job) (Outcome, *book.Book) {
	t.Helper()
	outcome, err := job.Run(ctx)
	if err != nil {
		t.Fatal(err)
	}
	b, err := book.Open(job.Path)
	if err != nil {
		t.Fatal(err)
	}
	return outcome, b
}

// wantMinimax walks every legal move, and knows nothing of the tree's links.
func wantMinimax(t *testing.T, b *book.Book) {
	t.Helper()
	seen := map[game.Position]book.Value{}
	var best func(p game.Position) (book.Value, bool)
	best = func(p game.Position) (book.Value, bool) {
		p, _ = p.Canonical()
		entry, ok := b.Entry(p)
		if value, known := seen[p]; known || !ok {
			return value, ok
		}
		for i, group := range book.DistinctMoves(p) {
			for _, move := range group {
				if after, ok := best(p.After(move)); ok && entry.Values[i] != book.Won-after {
					t.Fatalf("%s: %s is worth %d, and the position after it %d", notation.FormatPosition(p), move, entry.Values[i], after)
				}
			}
		}
		seen[p] = slices.Max(entry.Values)
		return seen[p], true
	}
	if best(b.Root()); len(seen) != b.Len() {
		t.Errorf("%d of %d positions can be reached", len(seen), b.Len())
	}
}

func TestValuesAreCarriedBackUnderAllRules(t *testing.T) {
	for i, rules := range game.AllRules() {
		outcome, b := run(t.Context(), t, newJob(t, rules, 250, 1+i%2))
		if b.Len() != 250 || outcome.Added != 250 || outcome.Stopped {
			t.Errorf("%s: %d positions, %+v", rules, b.Len(), outcome)
		}
		wantMinimax(t, b)
		// Transpositions must not count twice.
		if page, _ := b.Page(b.Root()); float64(page.Nodes) > 1.11*float64(outcome.Nodes) || float64(page.Nodes) < 0.89*float64(outcome.Nodes) {
			t.Errorf("%s: the root claims %d nodes of %d", rules, page.Nodes, outcome.Nodes)
		}
	}
}

func TestGoesOnAfterAnInterrupt(t *testing.T) {
	job := newJob(t, game.CodinGame, 100, 1)
	ctx, cancel := context.WithCancel(t.Context())
	job.Progress = func(p render.Progress) {
		if p.Done >= 40 {
			cancel()
		}
	}
	first, _ := run(ctx, t, job)
	if !first.Stopped || first.Positions < 40 || first.Positions > 41 {
		t.Fatalf("%+v", first)
	}
	job.Rules = game.Original
	second, b := run(t.Context(), t, job)
	if second.Added != 100-first.Positions || b.Len() != 100 || b.Root() != game.Start(game.CodinGame) {
		t.Errorf("%+v", second)
	}
	wantMinimax(t, b)
}

func TestStopsWhereAllIsProved(t *testing.T) {
	job := newJob(t, game.Standard, 100, 1)
	root, err := notation.ParsePosition("ooxox.xoo/x.x.xooxx/.oxxoo.o./ox..xxo.x/xoooxo.xo/.xoxxxoox/xox.oxxx./x.xooooxx/xooo.oo.. x 9 standard")
	if err != nil {
		t.Fatal(err)
	}
	job.Root, job.Nodes = &root, 10_000
	outcome, b := run(t.Context(), t, job)
	if page, _ := b.Page(root); !outcome.Exhausted || page.Rows[0].Expected < 0.99 {
		t.Errorf("%+v, %+v", outcome, page)
	}
}

func TestLeavesOtherFilesAlone(t *testing.T) {
	job := newJob(t, game.Standard, 3, 1)
	run(t.Context(), t, job)
	held, _ := os.ReadFile(job.Path)
	job.Root = new(game.Start(game.CodinGame))
	for cause, content := range map[string]string{"holds a book from": string(held), "not a book": "my notes", "damaged": string(held[:60])} {
		if err := os.WriteFile(job.Path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := job.Run(t.Context())
		if now, _ := os.ReadFile(job.Path); err == nil || !strings.Contains(err.Error(), cause) || string(now) != content {
			t.Errorf("want %q: %v", cause, err)
		}
	}
}
