package exact

import (
	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// corrections is a correction history: how far the guide has been off in each context, on the chance and
// the two sizes. A fine-tuned row serves its pattern whatever the big board, so it cannot learn these.
type corrections [1 << 16][4]int16

// correctionShift turns a correction into an output of the guide.
const correctionShift = 8

// apply corrects the guide's outputs for the children of the position.
func (h *corrections) apply(c *compact.Position, evaluations []nnue.Evaluation, attacking bool) {
	first, _, _ := GuideOutputs(attacking)
	for i := range evaluations {
		at, out := c.ContextsAfter(c.Children[i]), (*[3]int32)(evaluations[i].Output[first:])
		a, b, c := &h[at[0]], &h[at[1]], &h[at[2]]
		out[0] += (int32(a[0]) + int32(b[0]) + int32(c[0])) << correctionShift
		out[1] += (int32(a[1]) + int32(b[1]) + int32(c[1])) << correctionShift
		out[2] += (int32(a[2]) + int32(b[2]) + int32(c[2])) << correctionShift
	}
}

// learn takes in what the search has found of the position, against the corrected guess.
func (h *corrections) learn(c *compact.Position, found, guess *sizes) {
	// Each context makes up so much of a miss, out of 1,024.
	const rate, perError = 80, nnue.OutputScale >> correctionShift / nnue.ErrorScale
	misses := found.misses(int32(guess.logit), logOf(guess.success), logOf(guess.failure))
	for _, at := range c.Contexts() {
		for i, miss := range misses {
			h[at][i] += int16((miss*perError*rate + 512) >> 10)
		}
	}
}
