package fit

import (
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
)

// Objective is what a refiner is told of a move, and what its corrections mean.
type Objective interface {
	describe(m *LabelledMove, to *refiner.Vector, position *refiner.Position)
	setErrors(m *LabelledMove, out, errs *outputs)
	loss(m *LabelledMove, out *outputs) float64
}

// outputs is a refiner's corrections of one move.
type outputs [corrections]float32

// ValueObjective corrects a value network's score and doubt.
type ValueObjective struct {
	Weigh Weighting
	// Doubt returns the label of the doubt, where one expected score was foreseen and a search found another.
	Doubt func(expected, searched float64) float32
}

const scoreCorrection, doubtCorrection = 0, 1

func (ValueObjective) describe(m *LabelledMove, to *refiner.Vector, position *refiner.Position) {
	m.View.Describe(to, position, m.Move)
}

// verdict is a move as a refiner leaves it. The chances are expected scores.
type verdict struct {
	weight, unit      float32
	refined, searched float64
}

func (o ValueObjective) verdict(m *LabelledMove, out *outputs) verdict {
	const mostLogits = 8
	seen := [...]float32{float32(m.View[nnue.ScoreOutput]) / nnue.ViewScale, float32(m.View[nnue.MissOutput]) / nnue.ViewScale}
	unit, searched := float32(m.View.CorrectionUnit())/nnue.OutputScale, min(max(float32(m.Searched[nnue.ScoreOutput])/nnue.ViewScale, -mostLogits), mostLogits)
	return verdict{o.Weigh(seen[:]), unit, sigmoid(seen[0] + unit*out[scoreCorrection]), sigmoid(searched)}
}

func (o ValueObjective) setErrors(m *LabelledMove, out, errs *outputs) {
	const doubtWeight = 0.5
	v := o.verdict(m, out)
	errs[scoreCorrection] = v.weight * v.unit * float32(v.refined-v.searched)
	doubt := float32(m.View[nnue.DoubtOutput])/nnue.ViewScale + out[doubtCorrection]/nnue.DoubtScale
	errs[doubtCorrection] = doubtWeight * riskError(doubt, o.Doubt(v.refined, v.searched))
}

func (o ValueObjective) loss(m *LabelledMove, out *outputs) float64 {
	v := o.verdict(m, out)
	return float64(v.weight) * divergence(v.searched, v.refined)
}

// GuideObjective corrects a guide's logit and its two sizes. The sizes weigh far more than in
// the guide's own training, since better chances hardly shorten a proof.
type GuideObjective struct{}

func (GuideObjective) describe(m *LabelledMove, to *refiner.Vector, position *refiner.Position) {
	m.View.DescribeGuide(to, position, m.Move)
}

// sizeMiss is how far a size is off, and how much that counts.
type sizeMiss struct{ miss, weight float32 }

// guideVerdict weighs the size of each proof by the chance that it exists.
func guideVerdict(m *LabelledMove, out *outputs) (refined, searched float64, sizes [2]sizeMiss) {
	const leastWeight, mostMiss = 0.05, 2
	refined, searched = sigmoid(float32(m.View[0])/nnue.ViewScale+out[0]), sigmoid(float32(m.Searched[0])/nnue.ViewScale)
	success := leastWeight + (1-2*leastWeight)*float32(searched)
	for i, weight := range [...]float32{success, 1 - success} {
		miss := float32(m.View[1+i]-m.Searched[1+i])/nnue.ViewScale + out[1+i]
		sizes[i] = sizeMiss{min(max(miss, -mostMiss), mostMiss), weight}
	}
	return refined, searched, sizes
}

func (GuideObjective) setErrors(m *LabelledMove, out, errs *outputs) {
	refined, searched, sizes := guideVerdict(m, out)
	errs[0] = float32(refined - searched)
	for i, size := range sizes {
		errs[1+i] = size.weight * size.miss
	}
}

func (GuideObjective) loss(m *LabelledMove, out *outputs) float64 {
	refined, searched, sizes := guideVerdict(m, out)
	loss := divergence(searched, refined)
	for _, size := range sizes {
		loss += float64(size.weight * size.miss * size.miss / 2)
	}
	return loss
}
