package train

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/tt"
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

func smallRun(t *testing.T, fromNothing bool, threads int) *Run {
	if testing.Short() {
		t.Skip("trains small networks")
	}
	r := &Run{
		Family: Families()[1].Small(), Seed: 1, FromNothing: fromNothing, Generations: 1,
		WorkDir: t.TempDir(), WeightsDir: t.TempDir(), Threads: threads, Log: log.New(io.Discard, "", 0),
	}
	if !fromNothing {
		check(t, os.CopyFS(r.WeightsDir, os.DirFS("../weights")))
	}
	return r
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func published(t *testing.T, r *Run, kind string) []byte {
	t.Helper()
	file, err := os.ReadFile(r.weightsFile(kind))
	check(t, err)
	switch kind {
	case "refiner":
		err = refiner.Check[refiner.Weights](file)
	case "guide-refiner":
		err = refiner.Check[refiner.GuideWeights](file)
	default:
		_, err = nnue.Decode(file)
	}
	check(t, err)
	return file
}

func TestAStoppedRunFromNothingResumesToTheSameNetworks(t *testing.T) {
	whole, stopped := smallRun(t, true, 2), smallRun(t, true, 1)
	check(t, whole.All(t.Context()))
	stops := 0
	for err := context.Canceled; err != nil; stops++ {
		ctx, stop := context.WithCancel(t.Context())
		stopped.Log = log.New(&stopAtLine{3, stop}, "", 0)
		if err = stopped.All(ctx); ctx.Err() == nil {
			check(t, err)
		}
		stop()
	}
	if stops < 3 {
		t.Fatalf("the run took only %d goes", stops)
	}
	var last []byte
	for _, kind := range []string{"value", "guide", "guide-refiner", "length"} {
		file := published(t, whole, kind)
		if !bytes.Equal(file, published(t, stopped, kind)) || bytes.Equal(file, last) {
			t.Errorf("the two runs made different %s networks, or it learnt nothing", kind)
		}
		last = file
	}
	// So little training may fail its match, and then no refiner is published.
	refiners := [2][]float32{}
	for i, r := range []*Run{whole, stopped} {
		var err error
		refiners[i], err = r.model(r.step("value", 2)+"-forks", func() ([]float32, error) { return nil, errors.New("no refiner was trained") })
		check(t, err)
	}
	if !slices.Equal(refiners[0], refiners[1]) {
		t.Error("the two runs made different refiners")
	}
	if left, _ := filepath.Glob(filepath.Join(whole.WorkDir, "*.samples")); len(left) != whole.Family.Later.Shards {
		t.Errorf("not just the last generation's labels are left: %v", left)
	}
}

func TestGuidesGoOnFromTheShippedOnes(t *testing.T) {
	r := smallRun(t, false, 1)
	for kind, train := range map[string]func(context.Context) error{"guide": r.Guide, "length": r.Length} {
		before, err := r.shipped(kind)
		check(t, err)
		check(t, train(t.Context()))
		weights, _ := nnue.Decode(published(t, r, kind))
		var moved float64
		for i, weight := range fit.ModelOf(weights) {
			moved = max(moved, math.Abs(float64(weight-before[i])))
		}
		if moved > 0.01 {
			t.Errorf("one step moved a weight of the %s network by %v", kind, moved)
		}
	}
}

func TestARefinerIsTrainedWithoutItsValueNetwork(t *testing.T) {
	r := smallRun(t, false, 1)
	value := published(t, r, "value")
	check(t, r.Refiner(t.Context()))
	trained, _ := filepath.Glob(filepath.Join(r.WorkDir, "*-1*.model"))
	if len(trained) != 1 || filepath.Base(trained[0]) != "refiner-shut-1-forks.model" || !bytes.Equal(published(t, r, "value"), value) {
		t.Errorf("the run trained %v, or changed the value network", trained)
	}
}

func TestOnlyANetworkThatWinsItsMatchIsPublished(t *testing.T) {
	r := smallRun(t, false, 1)
	shipped, err := r.shippedValue()
	check(t, err)
	both := func() []byte { return append(published(t, r, "value"), published(t, r, "refiner")...) }
	want, untrained := both(), models{fit.NewModel(r.random("untrained")), fit.NewRefinerModel(r.random("untrained"))}
	passed, err := r.gate(t.Context(), labelling{"worse", r.Family.Later, shipped}, untrained)
	if check(t, err); passed || !bytes.Equal(both(), want) {
		t.Error("random weights replaced the shipped ones")
	}
	check(t, r.publishValue(untrained))
	passed, err = r.gate(t.Context(), labelling{"better", r.Family.Later, untrained}, shipped)
	if check(t, err); !passed || !bytes.Equal(both(), want) {
		t.Error("the shipped weights did not replace random ones")
	}
}

func TestEachFailureDoublesTheEffort(t *testing.T) {
	first := Families()[0].Later
	for failures := range 10 {
		g := first.after(failures)
		if uint64(g.Shards)*g.Nodes != uint64(first.Shards)*first.Nodes<<failures || g.Shards > 200 {
			t.Errorf("after %d failures: %+v", failures, g)
		}
	}
}

func TestEndgamesGetTheirTrueResultAsALabel(t *testing.T) {
	table, err := tt.New(tableBytes)
	check(t, err)
	defer table.Close()
	for _, rules := range game.AllRules() {
		random := rand.New(rand.NewPCG(1, uint64(rules)))
		pl := newPlayer(table, nnue.Value(rules), Generation{ProofNodes: 40_000}, random)
		for range 40 {
			p := reference.Endgame(random, rules, 9)
			want := float32(1+min(max(reference.Minimax{}.Value(p), -1), 1)) / 2
			// The search is given a wrong opinion, which only a proof can mend.
			got := pl.label(nil, []turn{{position: p, searched: 100, best: p.Moves()[0]}})[0]
			if got.Chance != want || (got.Draw == 1) != (want == 0.5) {
				t.Fatalf("%v: label %v with a chance of a draw of %v, but the result is worth %v", rules, got.Chance, got.Draw, want)
			}
		}
	}
}
