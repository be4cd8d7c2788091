package train

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

func logitOf(chance float64) float64 { return math.Log(chance / (1 - chance)) }

// missLabels returns the labels of the miss and of the doubt, where the network expected one
// score and a search found another. What the side to move loses, the move that led here gains.
func missLabels(expected, searched float64) (miss, doubt float32) {
	const leastMiss, leastDoubt, margin = 0.05, 0.02, 0.02
	bounded := func(p float64) float64 { return logitOf(margin + (1-2*margin)*p) }
	fall := bounded(expected) - bounded(searched)
	return float32(math.Log(math.Abs(fall)+leastMiss) / nnue.DoubtScale), float32(math.Log(max(fall, 0)+leastDoubt) / nnue.DoubtScale)
}

func doubtLabel(expected, searched float64) float32 {
	_, doubt := missLabels(expected, searched)
	return doubt
}

// byMiss weighs a value by a power of the miss that the network expects. A label of a sharp endgame
// is some twenty times as noisy as one of an opening. Counted alike, such labels would drown out
// the quiet positions, which are the only ones that a search stops at. Level positions count
// for more too, since they decide between moves.
func byMiss(outputs []float32) float32 {
	const power, usualMiss, leastMiss = 1.2, -0.1, -0.7
	const perLogit, usualLead, mostLead = 0.7, 0.5, 2
	miss, lead := max(outputs[nnue.MissOutput], leastMiss), min(max(outputs[0], -outputs[0]), mostLead)
	return float32(math.Exp(float64(power*nnue.DoubtScale*(usualMiss-miss) + perLogit*(usualLead-lead))))
}

// evenly is for guides, which search no fewer nodes for weighing large proofs more.
func evenly([]float32) float32 { return 1 }
