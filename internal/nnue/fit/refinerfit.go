package fit

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
)

// Fork is a position with some of its moves labelled.
type Fork struct {
	nnue.Sketch
	Count uint8
	Moves [MovesOfAFork]LabelledMove
}

// MovesOfAFork is the most that a Fork holds.
const MovesOfAFork = 6

// LabelledMove is what a network and a search make of the position after a move.
type LabelledMove struct {
	Move game.Move
	View nnue.View
	// Searched is on the scale of the view. A value network's label is the score alone.
	Searched [nnue.GuideFields]int16
}

// RefinerTrainer fits a refiner to the misses of the network that it is to correct.
type RefinerTrainer struct {
	objective Objective
	// The pass sees the model as it will be rounded, so that training can make up for that.
	model, rounded RefinerModel
	pass           *refinerPass
	matrices       []*soap
	small          adam
	random         *rand.Rand
}

// NewRefinerTrainer returns a trainer that changes the model in place.
func NewRefinerTrainer(m RefinerModel, objective Objective, random *rand.Rand) *RefinerTrainer {
	t := &RefinerTrainer{objective: objective, model: m, rounded: slices.Clone(m), random: random}
	t.pass = newRefinerPass(t.rounded, make(RefinerModel, len(m)), objective)
	weights, gradient := m.parts(), &t.pass.gradient
	t.small = adam{means: make(head, len(weights.small)), squares: make(head, len(weights.small))}
	t.matrices = append(t.matrices, newSoap(weights.traits, gradient.traits, 1))
	for i, l := range weights.layers {
		g := gradient.layers[i]
		t.matrices = append(t.matrices, newSoap(l.thresholds, g.thresholds, 3), newSoap(l.row, g.row, 1), newSoap(l.whole, g.whole, 0.5))
	}
	t.round()
	return t
}

func (t *RefinerTrainer) round() {
	weights := t.model.parts()
	weights.confine()
	copy(t.rounded, t.model)
	roundAll := func(weights []float32, scale float32) {
		for i, weight := range weights {
			weights[i] = float32(math.RoundToEven(float64(weight*scale))) / scale
		}
	}
	roundAll(t.pass.weights.traits, refiner.ActivationScale)
	for _, l := range t.pass.weights.layers {
		roundAll(l.thresholds, refiner.ActivationScale)
		roundAll(l.row, refiner.WeightScale)
		roundAll(l.whole, refiner.WeightScale)
	}
	t.pass.transpose()
}

const refinerBatch = 2048

// Train draws so many forks, with repeats.
func (t *RefinerTrainer) Train(samples []Fork, draws int, rate float64) {
	const warmUpSteps = 100
	var drawn [forks]Fork
	for range max(draws/refinerBatch, 1) {
		for range refinerBatch / forks {
			for i := range drawn {
				drawn[i] = samples[t.random.IntN(len(samples))]
			}
			t.pass.forward(&drawn)
			for i, m := range t.pass.moves {
				t.objective.setErrors(m, &t.pass.outputs[i], &t.pass.outputErrs[i])
			}
			t.pass.backward()
		}
		warmRate := rate * min(float64(t.small.steps+1)/warmUpSteps, 1)
		t.small.step(t.model.parts().small, t.pass.gradient.small, warmRate)
		for _, m := range t.matrices {
			m.step(float32(warmRate))
		}
		t.round()
	}
}

// Measure returns the share of the network's loss on the forks that the refiner leaves.
func (t *RefinerTrainer) Measure(samples []Fork) float64 {
	var before, after float64
	for ; len(samples) >= forks; samples = samples[forks:] {
		t.pass.forward((*[forks]Fork)(samples))
		for i, m := range t.pass.moves {
			before += t.objective.loss(m, new(outputs))
			after += t.objective.loss(m, &t.pass.outputs[i])
		}
	}
	return after / before
}
