package store

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// growTiers follows the sizes of the segments as journals are folded in up to a total,
// and returns the bytes that were written for it.
func growTiers(total int64, visit func([]*segment)) (written int64) {
	var segments []*segment
	fold := func(size, most int64) {
		picked := lowTiers(segments, size, most)
		if size == 0 && len(picked) < 2 {
			return
		}
		for _, s := range picked {
			size += s.size
		}
		segments = append(slices.DeleteFunc(segments, func(s *segment) bool { return slices.Contains(picked, s) }), &segment{size: size})
		written += size
	}
	for range total / journalLimit {
		fold(journalLimit, quickMerge)
		fold(0, math.MaxInt64)
		visit(segments)
	}
	return written
}

func TestAFullStoreHasFewSegments(t *testing.T) {
	most := 0
	written := growTiers(DefaultLimit, func(segments []*segment) { most = max(most, len(segments)) })
	t.Logf("at most %d segments, and each byte written %d times", most, written/DefaultLimit)
	if most > 7 || written > 20*DefaultLimit {
		t.Fail()
	}
	equal := make([]*segment, 128)
	for i := range equal {
		equal[i] = &segment{size: quickMerge}
	}
	if picked := lowTiers(equal, 0, math.MaxInt64); len(picked) != len(equal) {
		t.Errorf("%d of %d equal segments are merged", len(picked), len(equal))
	}
}

// atEachTable runs a hook before a table is created.
func atEachTable(t *testing.T, hook func() error) {
	restoreFiles(t)
	files.open = func(path string, flag int, mode fs.FileMode) (*os.File, error) {
		if strings.HasSuffix(path, ".sst") && flag&os.O_CREATE != 0 {
			if err := hook(); err != nil {
				return nil, err
			}
		}
		return os.OpenFile(path, flag, mode)
	}
}

func TestClosingCanBeInterruptedWithNothingLost(t *testing.T) {
	dir, entries := t.TempDir(), samples(0, 2000)
	open(t, dir).saveAll(entries[:1000]).finish()
	ctx, interrupt := context.WithCancel(t.Context())
	var f *fixture
	var tables atomic.Int32
	// The journal's table is the first. The rewrite for the limit would make a second.
	atEachTable(t, func() error {
		tables.Add(1)
		interrupt()
		<-f.tidying.Done()
		return nil
	})
	f = openLimited(t, dir, 50<<10)
	must(t, f.saveAll(entries[1000:]).Shutdown(ctx))
	if left, _ := list(dir, scratchPrefix); tables.Load() != 1 || len(left) > 0 || f.warned() != "" {
		t.Errorf("%d tables were written, %v is left, and it warned %q", tables.Load(), left, f.warned())
	}
	open(t, dir).wantAll(entries)
}

func TestATableThatCannotBeWrittenIsAWarning(t *testing.T) {
	atEachTable(t, func() error { return errors.New("no room") })
	dir, entries := t.TempDir(), samples(0, 7000)
	f := open(t, dir).saveAll(entries)
	must(t, f.Close())
	f.wantWarning("cannot be compacted: no room")
	open(t, dir).wantAll(entries)
}

func TestFillingKeepsOnlyABacklogInMemory(t *testing.T) {
	f, start := open(t, t.TempDir()), game.Start(game.Standard)
	const count = 2*maxBacklog + 1000
	// Even with no merge in the background.
	f.stop <- struct{}{}
	f.stop <- struct{}{}
	for evaluator := range uint64(count) {
		f.SaveEstimate(start, evaluator, solver.Estimate{Depth: 1})
		if held := len(f.unsent) + len(f.view.journaled); held > maxBacklog {
			t.Fatalf("%d records are in memory", held)
		}
	}
	if stats := f.wantSound(); stats.Estimates != count {
		t.Errorf("%d of %d are kept", stats.Estimates, count)
	}
	f.finish()
}
