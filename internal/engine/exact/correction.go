package exact

import (
	"runtime"
	"slices"
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// corrections is a correction history: how far the guide has been off in each context, on the chance and
// the two sizes. A fine-tuned row serves its pattern whatever the big board, so it cannot learn these.
type corrections struct {
	// of is small, or large once the proof has met more contexts than that can tell apart.
	of    []correction
	small [1 << 16]correction
	large memory.Block[correction]
	// children holds the contexts of those being evaluated.
	children [game.MaxPlies]compact.Contexts
}

type correction [4]int16

const largeCorrections = 1 << 19

func (h *corrections) forget() {
	h.of = h.small[:]
	clear(h.of)
}

// grow changes no correction. Without the memory for it, proofs are only slower.
func (h *corrections) grow() {
	if h.large.Items == nil {
		var err error
		if h.large, err = memory.Map[correction](largeCorrections); err != nil {
			return
		}
		runtime.AddCleanup(h, func(large memory.Block[correction]) { large.Release() }, h.large)
	}
	h.of = h.large.Items
	for part := range slices.Chunk(h.of, len(h.small)) {
		copy(part, h.small[:])
	}
}

func (h *corrections) at(context uint32) *correction { return &h.of[int(context)&(len(h.of)-1)] }

// correctionShift turns a correction into an output of the guide.
const correctionShift = 8

// evaluate is the position's Evaluate, corrected.
func (h *corrections) evaluate(position *compact.Position, children int, attacking bool) []nnue.Evaluation {
	for i, move := range position.Children[:children] {
		at := &h.children[i]
		position.ContextsAfter(move, at)
		for _, context := range at {
			memory.Prefetch(unsafe.Pointer(h.at(context)))
		}
	}
	evaluations := position.Evaluate(children)
	for i := range evaluations {
		at, out := &h.children[i], fieldsOf(&evaluations[i], attacking)
		a, b, c := h.at(at[0]), h.at(at[1]), h.at(at[2])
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
	for _, context := range &contexts {
		at := h.at(context)
		for i, miss := range misses {
			at[i] += int16((miss*perError*rate + 512) >> 10)
		}
	}
}
