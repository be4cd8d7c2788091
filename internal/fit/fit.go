package fit

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

const batchSize = 4096

// Schedule says how long and how hard to train.
type Schedule struct {
	// Samples is how many are drawn, with repeats, each in a random symmetry.
	Samples int
	// Rate is the highest learning rate. It falls in a straight line to zero.
	Rate float64
}

// Train fits the model to the samples with AdamW. It tells progress what share is done.
func (m Model) Train(ctx context.Context, samples []Sample, schedule Schedule, random *rand.Rand, progress func(done float64)) error {
	const warmUpSteps = 100
	p, optimiser := newPass(m), adam{mean: emptyModel(), square: emptyModel()}
	steps := max(schedule.Samples/batchSize, 1)
	var drawn [chunk]Sample
	for step := range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.transpose()
		for range batchSize / chunk {
			for i := range drawn {
				drawn[i] = samples[random.IntN(len(samples))]
			}
			p.forward(&drawn, random.Uint64())
			p.backward(&drawn)
		}
		done := float64(step) / float64(steps)
		optimiser.step(m, p.gradient, schedule.Rate*min(float64(step+1)/warmUpSteps, 1-done))
		progress(done)
	}
	return nil
}

// Measure returns the model's mean loss on the samples.
func (m Model) Measure(samples []Sample) Loss {
	p := newPass(m)
	var loss Loss
	count := 0
	for ; count+chunk <= len(samples); count += chunk {
		next := (*[chunk]Sample)(samples[count:])
		p.forward(next, 0)
		p.addLoss(&loss, next)
	}
	return Loss{loss.Chance / float64(count), loss.Cost / float64(count)}
}

type adam struct {
	mean, square Model
	steps        int
}

// step moves the model against the gradient, and clears the gradient.
func (a *adam) step(model, gradient Model, rate float64) {
	const meanMemory, squareMemory, rowDecay = 0.9, 0.998, 0.1
	// The floor keeps the moments of unused inputs out of the slow denormal range.
	const floor = 1e-12
	a.steps++
	size := float32(rate * math.Sqrt(1-math.Pow(squareMemory, float64(a.steps))) / (1 - math.Pow(meanMemory, float64(a.steps))))
	keep := float32(1 - rate*rowDecay)
	means, squares, gradient := a.mean[:len(model)], a.square[:len(model)], gradient[:len(model)]
	for i, weight := range model {
		g := gradient[i] + floor
		mean := meanMemory*means[i] + (1-meanMemory)*g
		square := squareMemory*squares[i] + (1-squareMemory)*g*g
		means[i], squares[i], gradient[i] = mean, square, 0
		if i == rowWeights {
			keep = 1
		}
		model[i] = weight*keep - size*mean/(float32(math.Sqrt(float64(square)))+1e-4)
	}
	for i, weight := range model[rowWeights:] {
		model[rowWeights+i] = min(max(weight, -nnue.MaxWeight), nnue.MaxWeight)
	}
}
