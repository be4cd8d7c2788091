package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// sizes is a Prediction in a form that is cheap to back up. Proof numbers would not do for
// a label: they mix the chance with the size, and leave out what is already proved.
type sizes struct {
	// success and failure are the nodes of each proof, and refuted is the part of the
	// failure that is behind moves which have failed.
	success, failure, refuted float32
	// logit is in units of 1/logitScale.
	logit int16
	// guessed is set while these are the guide's own.
	guessed bool
}

const (
	logitScale = 1 << 8
	// The bits of a float32 are near enough its logarithm: one is 0, and floatUnit more is 1.
	floatOne = 127<<23 - 360_000
	// bitsPerOutput is floatUnit / nnue.OutputScale.
	bitsPerOutput = 23
)

func (s *sizes) guess(out *[nnue.GuideFields]int32) {
	size := func(log int32) float32 {
		return math.Float32frombits(uint32(floatOne + logSizeOf(log)*bitsPerOutput))
	}
	s.success, s.failure, s.guessed = size(out[1]), size(out[2]), true
	s.logit = int16(out[0] / (nnue.OutputScale / logitScale))
}

// logOf is the inverse of guess, in units of 1/nnue.ErrorScale.
func logOf(size float32) int32 {
	const bitsPerError = bitsPerOutput * nnue.OutputScale / nnue.ErrorScale
	return (int32(math.Float32bits(size)) - floatOne) / bitsPerError
}

// prediction undoes guess.
func (s *sizes) prediction() Prediction {
	return Prediction{float32(s.logit) / logitScale, float32(logOf(s.success)) / nnue.ErrorScale, float32(logOf(s.failure)) / nnue.ErrorScale}
}

// doublings is the binary logarithm of the smaller proof.
func (s *sizes) doublings() uint32 { return max(smallerBits(s.success, s.failure)>>23, 127) - 127 }

// inherit makes these the sizes of an only child.
func (s *sizes) inherit(parent *sizes) {
	s.success, s.failure, s.logit, s.guessed = larger(parent.failure, 2)-1, larger(parent.success, 2)-1, -parent.logit, false
}

// transpose discounts a node that was proved by way of other moves. So the guide learns to
// steer into what is proved already, which is most of its gain under rules with many transpositions.
func (s *sizes) transpose() {
	const share = 0.17
	s.success, s.failure = float32(s.success*share), float32(s.failure*share)
}

// backUp gives a node that the search is leaving the sizes that follow from its open children.
// The search has already set those of a success.
func (n *node) backUp(children []node) {
	s := &n.sizes
	if n.phi == 0 {
		s.logit = sure * logitScale
		return
	}
	s.logit, s.failure = -sure*logitScale, 1+s.refuted
	least := infinite
	for i := range children {
		child := &children[i]
		s.logit, s.failure = max(s.logit, -child.sizes.logit), s.failure+child.sizes.success
		if child.delta < least {
			least, s.success = child.delta, 1+child.sizes.failure
		}
	}
}

// temper moves the sizes a quarter of the way back to the guess, as TD(λ) does.
func (s *sizes) temper(guess *sizes) {
	mean := func(found, guessed float32) float32 {
		return math.Float32frombits(math.Float32bits(found)/4*3 + math.Float32bits(guessed)/4)
	}
	s.success, s.failure = mean(s.success, guess.success), mean(s.failure, guess.failure)
}
