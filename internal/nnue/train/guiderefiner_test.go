package train

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// The labels come from the bare guide, so they lean towards it and cannot flatter its refiner.
func TestTheGuidesRefinerSeesWhatALookaheadFinds(t *testing.T) {
	r := smallRun(t, false, 1)
	model, err := r.shipped("guide")
	check(t, err)
	bare, err := networkOf(model)
	check(t, err)
	defer bare.Close()
	table, err := tt.New(tableBytes)
	check(t, err)
	defer table.Close()
	w, shipped := newWalker(table, rand.New(rand.NewPCG(1, 2))), sideModelsOf(nnue.Guide(game.Standard).GuideRefiner)
	w.prover.Guide = bare
	for side, forks := range w.labelForks(r.Family.GuideMix, 4000) {
		left := func(side int) float64 {
			return fit.NewRefinerTrainer(shipped.of(side), fit.GuideObjective{}, nil).Measure(forks)
		}
		if own, other := left(side), left(1-side); !(own < 1 && other > 1) {
			t.Errorf("side %d: %.2f of the loss is left, and %.2f by the other side's refiner", side, own, other)
		}
	}
}

func TestAGuidesRefinerIsTrainedWithoutTheGuide(t *testing.T) {
	r := smallRun(t, false, 1)
	r.Family.GuideRefiner[0].Turns = 10
	guide, before := published(t, r, "guide"), published(t, r, "guide-refiner")
	check(t, r.GuideRefiner(t.Context()))
	if !bytes.Equal(published(t, r, "guide"), guide) || bytes.Equal(published(t, r, "guide-refiner"), before) {
		t.Error("the guide changed, or its refiner did not")
	}
}
