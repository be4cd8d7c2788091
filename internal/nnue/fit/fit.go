package fit

import (
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

const batchSize = 4096

// Trainer fits a model with AdamW.
type Trainer struct {
	pass      *pass
	optimiser adam
	random    *rand.Rand
}

// NewTrainer returns a trainer that changes the model in place.
func NewTrainer(m Model, random *rand.Rand) *Trainer {
	return &Trainer{newPass(m), adam{mean: emptyModel(), square: emptyModel()}, random}
}

// Train draws so many samples, with repeats, each in a random symmetry.
func (t *Trainer) Train(samples []Sample, draws int, rate float64) {
	const warmUpSteps = 50
	var drawn [chunk]Sample
	for range max(draws/batchSize, 1) {
		t.pass.transpose()
		for range batchSize / chunk {
			t.pass.forward(&drawn, t.draw(&drawn, samples))
			t.pass.backward(&drawn)
		}
		t.optimiser.step(t.pass.model, t.pass.gradient, rate*min(float64(t.optimiser.steps+1)/warmUpSteps, 1))
	}
}

// draw fills a chunk, and returns three bits of symmetry for each sample. It takes them
// in short runs, every other one of a game's positions: those share most of their
// inputs, whose rows then stay in the cache.
func (t *Trainer) draw(drawn *[chunk]Sample, samples []Sample) (symmetries uint64) {
	const run = 4
	for i := 0; i < chunk; i += run {
		first, symmetry := t.random.IntN(len(samples)), t.random.Uint64N(uint64(game.Symmetries))
		for j := range run {
			drawn[i+j] = samples[(first+2*j)%len(samples)]
			symmetries |= symmetry << (3 * (i + j))
		}
	}
	return symmetries
}

// Measure returns the model's mean loss on the samples.
func (t *Trainer) Measure(samples []Sample) Loss {
	p := t.pass
	var loss Loss
	count := 0
	for ; count+chunk <= len(samples); count += chunk {
		next := (*[chunk]Sample)(samples[count:])
		p.forward(next, 0)
		p.addLoss(&loss, next)
	}
	return Loss{loss.Chance / float64(count), loss.Cost / float64(count)}
}
