package compact

import "math"

// Dearness is the binary logarithm of a proof's cost, in units of 1/Doubling.
type Dearness int32

// Doubling is the Dearness of 2.
const Doubling = 1 << 10

// DearnessOf reads the logarithm from the bits of a number, which are near enough.
func DearnessOf(cost float32) Dearness { return Dearness(math.Float32bits(cost)>>13) - 127*Doubling }

// hunch imitates the guide at a tenth of its cost. Without making a move, it guesses how dear the
// move is to prove good, as the sum of a weight for each of its traits. It learns those during
// the proof, from the guide and from how its own choices turn out.
type hunch [1 << 16]int16

// untaught is the guess while all weights are zero.
const untaught = 3 * Doubling

func (h *hunch) guess(t *traits) Dearness {
	return untaught + Dearness(h[t.standing]) + Dearness(h[t.effect]) + Dearness(h[t.target]) + Dearness(h[t.replies]) + Dearness(h[t.fromBoard]) + Dearness(h[t.toBoard])
}

// rates are the shares of a miss that a weight makes up, out of 1,024. A trait
// that many positions have learns more slowly than one of a single plan.
type rates struct{ common, hashed Dearness }

var fromGuide, fromOutcome = rates{28, 100}, rates{10, 60}

func (h *hunch) nudge(t *traits, miss Dearness, r rates) {
	common, hashed := int16((miss*r.common+512)>>10), int16((miss*r.hashed+512)>>10)
	h[t.standing] += common
	h[t.effect] += common
	h[t.target] += common
	h[t.replies] += common
	h[t.fromBoard] += hashed
	h[t.toBoard] += hashed
}

// hopeless is beyond what any sprint tries, so the hunch need not tell dearer moves apart.
const hopeless = 6 * Doubling

// learnOutcome takes in a try of a move that had the guess, and took so many steps.
func (h *hunch) learnOutcome(t *traits, guess Dearness, steps int, succeeded bool) {
	found := DearnessOf(float32(steps + 1))
	if !succeeded {
		if guess >= hopeless {
			return
		}
		found = max(found+Doubling*3/2, guess+Doubling)
	}
	h.nudge(t, found-guess, fromOutcome)
}

// Teach tells the sprinter the guide's proof number for each of the Children.
func (c *Position) Teach(s *Sprinter, numbers []float32) {
	f, all := &c.frames[c.ply], &s.traits[0]
	danger, _ := c.danger(f, f.big[f.toMove&1])
	c.rate(s, f, f.big[f.toMove&1], danger, f.playable(), all)
	at := 0
	for i, number := range numbers {
		// Expand has left out the moves that static tests settle.
		for all[at].move != c.Children[i] {
			at++
		}
		guess, told := s.hunch.guess(&all[at]), DearnessOf(number)
		if told > hopeless {
			told = max(hopeless, min(told, guess))
		}
		s.hunch.nudge(&all[at], told-guess, fromGuide)
	}
}
