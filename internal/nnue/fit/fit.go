package fit

import (
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

const batchSize = 4096

// Trainer fits a model by stochastic gradient descent.
type Trainer struct {
	// RowShare is the first layer's share of the learning rate.
	RowShare float64

	pass      *pass
	optimiser adam
	random    *rand.Rand
}

// Weighting says how much a sample's chance counts, given what the model predicts: that chance's
// logit and the outputs after it. It does not see the label, which it would bias.
type Weighting func(outputs []float32) float32

// NewTrainer returns a trainer that changes the model in place.
func NewTrainer(m Model, weigh Weighting, random *rand.Rand) *Trainer {
	return &Trainer{1, newPass(m, weigh), adam{means: emptyHead(), squares: emptyHead()}, random}
}

// Train draws so many samples, with repeats, each in a random symmetry.
func (t *Trainer) Train(samples []Sample, draws int, rate float64) {
	const warmUpSteps = 50
	var drawn [chunk]Sample
	batches := max(draws/batchSize, 1)
	decay(t.pass.model, batches, t.RowShare*rate)
	for range batches {
		t.pass.transpose()
		for range batchSize / chunk {
			t.pass.forward(&drawn, t.draw(&drawn, samples))
			t.pass.backward(&drawn)
		}
		warmRate := rate * min(float64(t.optimiser.steps+1)/warmUpSteps, 1)
		t.optimiser.step(t.pass.model.head(), t.pass.gradient, warmRate)
		t.pass.steps.update(t.RowShare * warmRate)
	}
}

// draw fills a chunk with runs, each of every other one of a game's positions, and returns their symmetries.
func (t *Trainer) draw(drawn *[chunk]Sample, samples []Sample) (symmetries [chunk / run]game.Symmetry) {
	for i := range symmetries {
		first := t.random.IntN(len(samples))
		for j := range run {
			drawn[i*run+j] = samples[(first+2*j)%len(samples)]
		}
		symmetries[i] = game.Symmetry(t.random.UintN(uint(game.Symmetries)))
	}
	return symmetries
}

var unturned [chunk / run]game.Symmetry

// Measure returns the model's mean loss on the samples.
func (t *Trainer) Measure(samples []Sample) Loss {
	p := t.pass
	var loss Loss
	count := 0
	for ; count+chunk <= len(samples); count += chunk {
		next := (*[chunk]Sample)(samples[count:])
		p.forward(next, unturned)
		p.addLoss(&loss, next)
	}
	return Loss{loss.Chance / float64(count), loss.Cost / float64(count)}
}
