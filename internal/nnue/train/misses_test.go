package train

import (
	"math"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

func TestOnlyAFallOfTheSideToMoveTeachesDoubt(t *testing.T) {
	const high, low = estimate.Score(60), estimate.Score(-100)
	asScore := func(label float32) float64 { return math.Exp(float64(label)*nnue.DoubtScale) * estimate.LogitScale }
	fallMiss, fallDoubt := missLabels(high.Expected(), low.Expected())
	riseMiss, riseDoubt := missLabels(low.Expected(), high.Expected())
	for _, label := range []float32{fallMiss, riseMiss, fallDoubt} {
		if miss := asScore(label); miss < 150 || miss > 180 {
			t.Errorf("a miss of %d is taught as %.0f", high-low, miss)
		}
	}
	if doubt := asScore(riseDoubt); doubt > 10 {
		t.Errorf("a rise teaches a doubt of %.0f", doubt)
	}
}
