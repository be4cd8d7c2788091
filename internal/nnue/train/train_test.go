package train

import (
	"bytes"
	"context"
	"io"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// stopAtLine ends a run when it writes so many lines of progress.
type stopAtLine struct {
	left int
	stop func()
}

func (s *stopAtLine) Write(line []byte) (int, error) {
	if s.left--; s.left == 0 {
		s.stop()
	}
	return len(line), nil
}

func tinyRun(t *testing.T, threads int) *Run {
	family := Families()[1]
	family.ShardSize, family.GuideFrom = 200, 1
	family.Value = []ValueRound{{Shards: 2, Nodes: 20, Window: 1, Draws: 8192, Rate: 1e-2}, {Shards: 2, Nodes: 20, Window: 2, Draws: 8192, Rate: 1e-2}}
	family.Guide = []GuideRound{{Turns: 2, FirstRate: 1e-2, LastRate: 1e-3}}
	return &Run{Family: family, Seed: 1, WorkDir: t.TempDir(), OutDir: t.TempDir(), Threads: threads, Log: log.New(io.Discard, "", 0)}
}

func finish(t *testing.T, r *Run) (files [2][]byte) {
	t.Helper()
	for i, train := range []func(context.Context) error{r.Value, r.Guide} {
		err := train(t.Context())
		if err == nil {
			files[i], err = os.ReadFile(filepath.Join(r.OutDir, [...]string{"value", "guide"}[i]+"-shut.nnue"))
		}
		if err == nil {
			_, err = nnue.Load(files[i])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func TestAStoppedRunResumesToTheSameNetworks(t *testing.T) {
	if testing.Short() {
		t.Skip("trains four small networks")
	}
	whole, stopped := finish(t, tinyRun(t, 2)), tinyRun(t, 1)
	ctx, stop := context.WithCancel(t.Context())
	stopped.Log = log.New(&stopAtLine{1, stop}, "", 0)
	if err := stopped.Value(ctx); err == nil {
		t.Fatal("the run did not stop")
	}
	resumed := finish(t, stopped)
	if !bytes.Equal(whole[0], resumed[0]) || !bytes.Equal(whole[1], resumed[1]) || bytes.Equal(whole[0], whole[1]) {
		t.Error("the two runs made different networks, or the guide learnt nothing")
	}
}
