package fit

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// rowSteps sizes the changes to the first layer, which are made sample by sample while each row is
// in the cache. Adam would keep three more copies of the rows, and wait for memory most of the time.
// As in Adafactor, a weight's mean square gradient is taken to be its row's share times its lane's.
type rowSteps struct {
	ofRow  [nnue.Inputs]float32
	ofLane lanes

	// uses counts the samples of this batch that set each input, and squares sums over its runs.
	uses    [nnue.Inputs]int32
	squares lanes

	meanUses    [nnue.Inputs]float32
	meanSquares lanes
	batches     int
}

// count notes a change that holds for so many samples.
func (r *rowSteps) count(c *change, samples int32) {
	for _, input := range c.added {
		r.uses[input] += samples
	}
	for _, input := range c.removed {
		r.uses[input] -= samples
	}
}

// update ends a batch, and sets the steps of the next. The first batch changes no row.
func (r *rowSteps) update(rate float64) {
	const longestMemory, fewestUses, leastSquare = 200, 0.5, 1e-4
	r.batches++
	share := 1 / float32(min(r.batches, longestMemory))
	for input, uses := range &r.uses {
		r.meanUses[input] += share * (float32(uses) + fewestUses - r.meanUses[input])
		r.ofRow[input] = float32(math.Sqrt(float64(batchSize / r.meanUses[input])))
	}
	for lane, square := range &r.squares {
		r.meanSquares[lane] += share * (square + leastSquare - r.meanSquares[lane])
		r.ofLane[lane] = float32(-rate / math.Sqrt(float64(r.meanSquares[lane])))
	}
	clear(r.uses[:])
	clear(r.squares[:])
}

// decay shrinks the rows as so many batches at the rate should.
func decay(m Model, batches int, rate float64) {
	const rowDecay = 0.05
	keep := float32(math.Exp(-rowDecay * rate * float64(batches)))
	for i := range m[:rowWeights] {
		m[i] *= keep
	}
}
