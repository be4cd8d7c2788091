package compact

import "testing"

func TestAHashedWeightBelongsToOneTrait(t *testing.T) {
	const trait, rival, rounding = 0xfc001234, 0x04001234, tagMask >> finerBits
	w := new(hashedWeights)
	expect := func(what string, hash uint32, want Dearness) {
		t.Helper()
		if got := w.at(hash); got < want-rounding || got > want+rounding {
			t.Errorf("%s: %d, and not %d", what, got, want)
		}
	}
	w.add(trait, 2*Doubling)
	for range 1000 {
		w.add(trait, 0)
	}
	expect("after steps of nothing", trait, 2*Doubling)
	expect("a rival for the place", rival, 0)
	w.add(rival, -Doubling)
	expect("the rival after its first step", rival, -Doubling)
	expect("the trait that it replaced", trait, 0)
	for range 20 {
		w.add(trait, Doubling)
	}
	expect("at the limit", trait, 8*Doubling)
}
