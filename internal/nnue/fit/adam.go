package fit

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

type adam struct {
	mean, square Model
	steps        int
}

// adamStep is the constants of one step, in the order the vector code reads.
type adamStep struct {
	// floor keeps the moments of unused inputs out of the slow denormal range.
	floor                       float32
	meanShare, squareShare      float32
	size, keep, smallestDivisor float32
}

// step moves the model against the gradient, and clears the gradient.
func (a *adam) step(model, gradient Model, rate float64) {
	const meanShare, squareShare, rowDecay = 0.1, 0.002, 0.1
	a.steps++
	warmth := func(share float64) float64 { return 1 - math.Pow(1-share, float64(a.steps)) }
	step := adamStep{
		floor: 1e-12, meanShare: meanShare, squareShare: squareShare, smallestDivisor: 1e-4,
		size: float32(rate * math.Sqrt(warmth(squareShare)) / warmth(meanShare)),
		keep: float32(1 - rate*rowDecay),
	}
	descend(model[:rowWeights], gradient, a.mean, a.square, &step)
	step.keep = 1
	head := model[rowWeights:]
	descend(head, gradient[rowWeights:], a.mean[rowWeights:], a.square[rowWeights:], &step)
	for i, weight := range head {
		head[i] = min(max(weight, -nnue.MaxWeight), nnue.MaxWeight)
	}
}
