package compact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Dearness is the binary logarithm of a proof's cost, in units of 1/Doubling.
type Dearness int32

// Doubling is the Dearness of 2.
const Doubling = 1 << 10

// DearnessOf reads the logarithm from the bits of a number, which are near enough.
func DearnessOf(cost float32) Dearness { return Dearness(math.Float32bits(cost)>>13) - 127*Doubling }

// hunch imitates the guide at a tenth of its cost. Without making a move, it guesses how dear the
// move is to prove good, as the sum of a weight for each of its traits. It learns those during
// the proof, from the guide and from how its own choices turn out.
type hunch struct {
	common [commonTraits]int16
	// Each hashed trait has its own table, or those that come and go would wear out the others.
	cell, fromBoard, toBoard hashedWeights
}

// hashedWeights keeps a tag, the hash's top bits, below each weight. A new trait then starts from
// nothing, and not from another's weight, so it can afford to learn quickly.
type hashedWeights [1 << 16]int16

// A weight has finerBits more than a Dearness, and gives up its lowest to the tag.
const (
	finerBits, tagBits = 2, 6
	tagMask, tagShift  = 1<<tagBits - 1, 32 - tagBits
)

func (w *hashedWeights) at(hash uint32) Dearness {
	weight := int32(w[uint16(hash)])
	if uint32(weight)&tagMask != hash>>tagShift {
		weight = 0
	}
	return Dearness(weight >> finerBits)
}

func (w *hashedWeights) add(hash uint32, step Dearness) {
	// The old tag must not count, or rounding would make the weight drift.
	weight := w.at(hash)<<finerBits&^tagMask + step<<finerBits + tagMask/2
	w[uint16(hash)] = int16(min(max(weight, math.MinInt16), math.MaxInt16))&^tagMask | int16(hash>>tagShift)
}

// rowOf returns the first of nine hashes that lie in one cache line, and have one tag.
func rowOf(bits uint64) uint32 { return mixed(bits) &^ 8 }

// untaught is the guess while all weights are zero.
const untaught = 3 * Doubling

// ofPosition and ofMove add up to the guess.
func (h *hunch) ofPosition(c *choice) Dearness {
	return untaught + Dearness(h.common[c.standing%commonTraits])
}

func (h *hunch) ofMove(t *traits) Dearness {
	return Dearness(h.common[t.effect%commonTraits]) + Dearness(h.common[t.target%commonTraits]) + Dearness(h.common[t.replies%commonTraits]) +
		h.cell.at(t.cell) + h.fromBoard.at(t.fromBoard) + h.toBoard.at(t.toBoard)
}

// rates are the shares of a miss that a weight makes up, out of 1,024. The fewer
// positions have a trait, the faster it learns. The fleeting ones hold for a single plan.
type rates struct{ common, lasting, fleeting Dearness }

var fromGuide, fromOutcome = rates{28, 100, 160}, rates{10, 60, 96}

func (h *hunch) nudge(c *choice, t *traits, miss Dearness, r rates) {
	common, lasting, fleeting := int16((miss*r.common+512)>>10), miss*r.lasting>>10, miss*r.fleeting>>10
	h.common[c.standing%commonTraits] += common
	h.common[t.effect%commonTraits] += common
	h.common[t.target%commonTraits] += common
	h.common[t.replies%commonTraits] += common
	h.cell.add(t.cell, lasting)
	h.fromBoard.add(t.fromBoard, fleeting)
	h.toBoard.add(t.toBoard, fleeting)
}

// hopeless is beyond what any sprint tries, so the hunch need not tell dearer moves apart.
const hopeless = 6 * Doubling

// learnOutcome takes in a try of a move that took so many steps.
func (h *hunch) learnOutcome(c *choice, tried rank, steps int, succeeded bool) {
	guess, found := tried.dearness(), DearnessOf(float32(steps+1))
	if !succeeded {
		if guess >= hopeless {
			return
		}
		found = max(found+Doubling*3/2, guess+Doubling)
	}
	t := c.traits(tried.option())
	h.nudge(c, &t, found-guess, fromOutcome)
}

// Teach tells the sprinter the guide's proof number for each of the Children.
func (c *Position) Teach(s *Sprinter, numbers []float32) {
	f, all := &c.frames[c.ply], &s.choices[0]
	danger, _ := c.danger(f, f.big[f.toMove&1])
	c.rate(s, f, f.big[f.toMove&1], danger, f.playable(), all)
	for i, number := range numbers {
		before := game.Mask(1)<<c.Children[i].Board() - 1
		t := all.traits(optionOf((f.playable() & before).Count(), c.Children[i].Cell()))
		guess, told := s.hunch.ofPosition(all)+s.hunch.ofMove(&t), DearnessOf(number)
		if told > hopeless {
			told = max(hopeless, min(told, guess))
		}
		s.hunch.nudge(all, &t, told-guess, fromGuide)
	}
}
