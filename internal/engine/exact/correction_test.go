package exact

import (
	"math/rand/v2"
	"testing"
)

func (h *corrections) fields(context uint32) [3]int32 {
	c := h.at(context).of(context)
	return [3]int32{c.field(0), c.field(1), c.field(2)}
}

func TestACorrectionBelongsToOneContextAndLearnsEverMoreSlowly(t *testing.T) {
	const context, rival = 0x12345678, 0x92345678
	h := new(corrections)
	h.forget(0)
	lastStep := int32(1 << 15)
	for range 5 {
		before := h.fields(context)
		h.nudge(context, &[3]int32{-400, 400, 0})
		after := h.fields(context)
		step := before[0] - after[0]
		if step <= 0 || step >= lastStep || max(after[0]+after[1], -after[0]-after[1], after[2], -after[2]) > 2 {
			t.Fatalf("from %v to %v, after a step of %d", before, after, lastStep)
		}
		lastStep = step
	}
	if got := h.fields(rival); got != [3]int32{} {
		t.Errorf("a rival for the place has %v", got)
	}
	h.nudge(rival, &[3]int32{100, 0, 0})
	if old, got := h.fields(context), h.fields(rival); old != [3]int32{} || got[0] <= 0 || got[1] != 0 || h.newcomers != 2 {
		t.Errorf("the rival has %v and the other %v, with %d newcomers", got, old, h.newcomers)
	}
}

func TestCorrectionsSurviveGrowthUpToTheirBound(t *testing.T) {
	h, random := new(corrections), rand.New(rand.NewPCG(6, 0))
	for range 2 {
		h.forget(0)
		want := map[uint32][3]int32{}
		for range 1000 {
			if context := random.Uint32(); *h.at(context) == 0 {
				h.nudge(context, &[3]int32{100, random.Int32N(500), 0})
				want[context] = h.fields(context)
			}
		}
		if len(want) < 900 {
			t.Fatalf("only %d of 1,000 contexts were untaught", len(want))
		}
		for range 10 {
			h.grow()
		}
		if bytes := 8 * len(h.of); bytes != leastCorrectionBytes {
			t.Fatalf("they have grown to %d bytes", bytes)
		}
		for context, fields := range want {
			// Before, this took the context's place.
			h.nudge(context^1<<31^uint32(len(h.small)), &[3]int32{})
			if got := h.fields(context); got != fields {
				t.Fatalf("context %#x has %v, and had %v", context, got, fields)
			}
		}
	}
}
