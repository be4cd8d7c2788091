package train

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
)

// byDoubt weighs a value by a power of the miss that the network expects. A label of a sharp endgame
// is some twenty times as noisy as one of an opening. Counted alike, such labels would drown out
// the quiet positions, which are the only ones that a search stops at.
func byDoubt(outputs []float32) float32 {
	const power, usual, least = 1.2, -0.1, -0.7
	return float32(math.Exp(power * estimate.DoubtScale * float64(usual-max(outputs[estimate.DoubtOutput], least))))
}

// evenly is for guides, which search no fewer nodes for weighing large proofs more.
func evenly([]float32) float32 { return 1 }
