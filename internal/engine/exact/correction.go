package exact

import (
	"io"
	"runtime"
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// corrections is a correction history: how far the guide has been off in each context, on the chance and
// the two sizes. A fine-tuned row serves its pattern whatever the big board, so it cannot learn these.
type corrections struct {
	// of is small, or a part of large that doubles as the proof meets more contexts.
	of    []correction
	small [1 << 16]correction
	large memory.Block[correction]
	// most is the length that it may grow to, and newcomers counts the contexts that have taken a place since it last did.
	most, newcomers int
	// children holds the contexts of those being evaluated.
	children [game.MaxPlies]compact.Contexts
}

// correction is three signed fields, which can all be summed in one addition. Its tag is the top of its context, so
// that a newcomer starts from nothing and can learn quickly. A carry from a lower field is too small to matter.
//
//	| failure 16 | success 16 | logit 16 | tag 12 | lessons 4 |
type correction uint64

const (
	mostLessons = 15
	tagMask     = 0xffff &^ mostLessons
	// correctionShift turns a field into an output of the guide.
	correctionShift = 8
	correctionSize  = int64(unsafe.Sizeof(correction(0)))
)

// The bounds on the memory of one guide's corrections.
const leastCorrectionBytes, mostCorrectionBytes = 4 << 20, 32 << 20

func tagOf(context uint32) correction { return correction(context>>16) & tagMask }

// of returns the correction if it is the context's, and otherwise none.
func (c correction) of(context uint32) correction {
	if c&tagMask != tagOf(context) {
		c = 0
	}
	return c
}

func (c correction) field(i int) int32 { return int32(int16(c >> (16 + 16*i))) }

func (h *corrections) forget(bytes int64) {
	h.of, h.newcomers = h.small[:], 0
	h.most = int(min(max(bytes, leastCorrectionBytes), mostCorrectionBytes) / correctionSize)
	clear(h.of)
}

// grow changes no correction. Without the memory for it, proofs are only slower.
func (h *corrections) grow() {
	if h.newcomers = 0; h.large.Items == nil {
		var err error
		if h.large, err = memory.Map[correction](h.most); err != nil {
			return
		}
		runtime.AddCleanup(h, func(large memory.Block[correction]) { large.Release() }, h.large)
	}
	if half := len(h.of); 2*half <= len(h.large.Items) {
		copy(h.large.Items[half:], h.of)
		copy(h.large.Items, h.of)
		h.of = h.large.Items[:2*half]
	}
}

// within returns the longest first part that is a history of its own and fits the bytes, or nil.
func (h *corrections) within(bytes int64) []correction {
	for part := h.of; len(part) >= len(h.small); part = part[:len(part)/2] {
		if int64(len(part))*correctionSize <= bytes {
			return part
		}
	}
	return nil
}

// load takes in such a part, or as much of it as a history that has just forgotten can grow to.
func (h *corrections) load(r io.Reader, length int64) error {
	for shorter := 0; shorter < len(h.of) && int64(len(h.of)) < length; h.grow() {
		shorter = len(h.of)
	}
	if _, err := io.ReadFull(r, memory.Bytes(h.of)); err != nil {
		return err
	}
	_, err := io.CopyN(io.Discard, r, (length-int64(len(h.of)))*correctionSize)
	return err
}

func (h *corrections) at(context uint32) *correction { return &h.of[int(context)&(len(h.of)-1)] }

// evaluate is the position's Evaluate, corrected.
func (h *corrections) evaluate(position *compact.Position, children int, attacking bool) []nnue.Evaluation {
	for i, move := range position.Children[:children] {
		at := &h.children[i]
		position.ContextsAfter(move, at)
		memory.PrefetchThree(unsafe.Pointer(h.at(at[0])), unsafe.Pointer(h.at(at[1])), unsafe.Pointer(h.at(at[2])))
	}
	evaluations := position.Evaluate(children)
	for i := range evaluations {
		at, out := &h.children[i], fieldsOf(&evaluations[i], attacking)
		sum := h.at(at[0]).of(at[0]) + h.at(at[1]).of(at[1]) + h.at(at[2]).of(at[2])
		out[0] += sum.field(0) << correctionShift
		out[1] += sum.field(1) << correctionShift
		out[2] += sum.field(2) << correctionShift
	}
	return evaluations
}

// correctionRates holds the share of a miss that a context makes up after so many lessons, out of 1,024.
var correctionRates = func() (rates [mostLessons + 1]int32) {
	const first, last, halfWay = 300, 60, 2
	for lessons := range int32(len(rates)) {
		rates[lessons] = last + (first-last)*halfWay/(halfWay+lessons)
	}
	return rates
}()

// learn takes in what the search has found of the position, against the corrected guess.
func (h *corrections) learn(c *compact.Position, found, guess *sizes) {
	var contexts compact.Contexts
	c.Contexts(&contexts)
	misses := found.misses(int32(guess.logit), logOf(guess.success), logOf(guess.failure))
	for _, context := range &contexts {
		h.nudge(context, &misses)
	}
	if h.newcomers > len(h.of) {
		h.grow()
	}
}

func (h *corrections) nudge(context uint32, misses *[3]int32) {
	const perError = nnue.OutputScale >> correctionShift / nnue.ErrorScale
	at := h.at(context)
	old := at.of(context)
	lessons := old & mostLessons
	if lessons == 0 {
		h.newcomers++
	}
	rate := correctionRates[lessons] * perError
	step := func(miss int32) correction { return correction((miss*rate + 512) >> 10) }
	*at = old&^0xffff + step(misses[0])<<16 + step(misses[1])<<32 + step(misses[2])<<48 | tagOf(context) | min(lessons+1, mostLessons)
}
