package fit

import "math/rand/v2"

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
			for i := range drawn {
				drawn[i] = samples[t.random.IntN(len(samples))]
			}
			t.pass.forward(&drawn, t.random.Uint64())
			t.pass.backward(&drawn)
		}
		t.optimiser.step(t.pass.model, t.pass.gradient, rate*min(float64(t.optimiser.steps+1)/warmUpSteps, 1))
	}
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
