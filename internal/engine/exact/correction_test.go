package exact

import (
	"math/rand/v2"
	"testing"
)

func TestCorrectionsSurviveGrowthAndThenPart(t *testing.T) {
	h, random := new(corrections), rand.New(rand.NewPCG(6, 0))
	for range 2 {
		h.forget()
		want := map[uint32]correction{}
		for range 1000 {
			context := random.Uint32()
			if *h.at(context) == (correction{}) {
				want[context] = correction{1, int16(context)}
				*h.at(context) = want[context]
			}
		}
		if len(want) < 900 {
			t.Fatalf("only %d of 1,000 contexts were untaught", len(want))
		}
		h.grow()
		for context, c := range want {
			if h.at(context + uint32(len(h.small)))[0]++; *h.at(context) != c {
				t.Fatalf("context %#x has %v, and had %v", context, *h.at(context), c)
			}
		}
	}
}
