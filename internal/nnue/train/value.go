package train

import (
	"context"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
)

// Value trains the network that estimates positions, and its refiner.
func (r *Run) Value(ctx context.Context) error {
	_, err := r.generations(ctx, "value", r.Generations)
	return err
}

// generations returns the best networks after the early generations and so many later ones. Those that fail their
// match are not published and play no games, but training goes on from them. Of the kind refiner, only that is trained.
func (r *Run) generations(ctx context.Context, kind string, later int) (best models, err error) {
	var early []Generation
	if r.FromNothing {
		early, best.value = r.Family.Early, fit.NewModel(r.random(r.step("value", 0)))
		for _, output := range [...]int{nnue.MissOutput, nnue.DoubtOutput, nnue.DrawOutput} {
			best.value.DeriveOutput(output, 0, 0)
		}
	} else if best, err = r.shippedValue(); err != nil {
		return best, err
	}
	learner, failures := best, 0
	var kept []labelling
	for number := 1; number-len(early) <= later; number++ {
		this, isEarly := labelling{r.step(kind, number), r.Family.Later.after(failures), best}, number <= len(early)
		if isEarly {
			this.Generation = early[number-1]
		}
		if kind == "value" {
			if learner.value, kept, err = r.nextValue(ctx, learner.value, append(kept, this)); err != nil {
				return best, err
			}
		}
		if !isEarly {
			// A refiner learns the misses of the very network that it is to correct.
			forks := labelling{this.step + "-forks", r.Family.Refiner.after(failures), models{learner.value, best.refiner}}
			if learner.refiner, err = r.nextRefiner(ctx, learner.refiner, forks); err != nil {
				return best, err
			}
		}
		passed, err := r.gate(ctx, this, learner)
		if err != nil {
			return best, err
		}
		if passed {
			best = learner
		} else if !isEarly {
			failures++
		}
	}
	return best, r.publishValue(best)
}

// nextValue trains on the last labelling and on those that are kept from before it. It returns those to keep.
func (r *Run) nextValue(ctx context.Context, model fit.Model, kept []labelling) (fit.Model, []labelling, error) {
	this := kept[len(kept)-1]
	next, err := r.model(this.step, func() ([]float32, error) {
		samples, err := labels(ctx, r, (*player).labelGames, kept...)
		if err != nil {
			return nil, err
		}
		training, heldOut := holdOut(samples)
		model := slices.Clone(model)
		trainer := fit.NewTrainer(model, byMiss, r.random(this.step))
		trainer.RowShare = this.RowShare
		before := trainer.Measure(heldOut)
		if err := anneal(ctx, this.Generation, training, trainer.Train); err != nil {
			return nil, err
		}
		after := trainer.Measure(heldOut)
		r.Log.Printf("%s: trained on %d positions; held-out loss %.4f → %.4f, and on misses %.4f → %.4f",
			this.step, len(training), before.Chance, after.Chance, before.Cost, after.Cost)
		return model, nil
	})
	for ; err == nil && len(kept) >= this.Kept; kept = kept[1:] {
		err = r.dropLabels(kept[0])
	}
	return next, kept, err
}

func holdOut[T any](samples []T) (training, heldOut []T) {
	cut := len(samples) - min(len(samples)/20, 50_000)
	return samples[:cut], samples[cut:]
}

// anneal trains in stages, at a rate that falls evenly to nothing.
func anneal[T any](ctx context.Context, g Generation, samples []T, train func(samples []T, draws int, rate float64)) error {
	const mostStages, leastDraws = 100, 4096
	draws := g.Draws * len(samples)
	stages := max(min(draws/leastDraws, mostStages), 1)
	for stage := range stages {
		if err := ctx.Err(); err != nil {
			return err
		}
		train(samples, draws/stages, g.Rate*float64(stages-stage)/float64(stages))
	}
	return nil
}
