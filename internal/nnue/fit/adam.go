package fit

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// adam fits the layers after the first.
type adam struct {
	means, squares head
	steps          int
}

// step moves the weights against the gradient, and clears the gradient.
func (a *adam) step(weights, gradient head, rate float64) {
	// The floor keeps the moments of unused outputs out of the slow denormal range.
	const meanShare, squareShare, floor, smallestDivisor = 0.1, 0.002, 1e-12, 1e-4
	a.steps++
	warmth := func(share float64) float64 { return 1 - math.Pow(1-share, float64(a.steps)) }
	size := float32(rate * math.Sqrt(warmth(squareShare)) / warmth(meanShare))
	for i, g := range gradient {
		g += floor
		a.means[i] += meanShare * (g - a.means[i])
		a.squares[i] += squareShare * (g*g - a.squares[i])
		weights[i] -= size * a.means[i] / (float32(math.Sqrt(float64(a.squares[i]))) + smallestDivisor)
		weights[i] = min(max(weights[i], -nnue.MaxWeight), nnue.MaxWeight)
	}
	clear(gradient)
}
