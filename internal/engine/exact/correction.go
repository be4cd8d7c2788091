package exact

import (
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// corrections is a correction history: how far the guide has been off in each context, on the chance and
// the two sizes. A fine-tuned row serves its pattern whatever the big board, so it cannot learn these.
type corrections struct {
	of [1 << 16][4]int16
	// children holds the contexts of those being evaluated.
	children [game.MaxPlies]compact.Contexts
}

// correctionShift turns a correction into an output of the guide.
const correctionShift = 8

// evaluate is the position's Evaluate, corrected.
func (h *corrections) evaluate(position *compact.Position, children int, attacking bool) []nnue.Evaluation {
	for i, move := range position.Children[:children] {
		at := &h.children[i]
		position.ContextsAfter(move, at)
		for _, context := range at {
			memory.Prefetch(unsafe.Pointer(&h.of[context]))
		}
	}
	evaluations := position.Evaluate(children)
	first, _, _ := GuideOutputs(attacking)
	for i := range evaluations {
		at, out := &h.children[i], (*[3]int32)(evaluations[i].Output[first:])
		a, b, c := &h.of[at[0]], &h.of[at[1]], &h.of[at[2]]
		out[0] += (int32(a[0]) + int32(b[0]) + int32(c[0])) << correctionShift
		out[1] += (int32(a[1]) + int32(b[1]) + int32(c[1])) << correctionShift
		out[2] += (int32(a[2]) + int32(b[2]) + int32(c[2])) << correctionShift
	}
	return evaluations
}

// learn takes in what the search has found of the position, against the corrected guess.
func (h *corrections) learn(c *compact.Position, found, guess *sizes) {
	// Each context makes up so much of a miss, out of 1,024.
	const rate, perError = 60, nnue.OutputScale >> correctionShift / nnue.ErrorScale
	misses := found.misses(int32(guess.logit), logOf(guess.success), logOf(guess.failure))
	var contexts compact.Contexts
	c.Contexts(&contexts)
	for _, at := range &contexts {
		for i, miss := range misses {
			h.of[at][i] += int16((miss*perError*rate + 512) >> 10)
		}
	}
}
