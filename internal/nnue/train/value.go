package train

import (
	"context"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
)

// Value trains the network that estimates positions.
func (r *Run) Value(ctx context.Context) error {
	_, err := r.generations(ctx, r.Generations)
	return err
}

// generations returns the best network after the early generations and so many later ones.
// One that fails its match is not published and plays no games, but training goes on from it.
func (r *Run) generations(ctx context.Context, later int) (best fit.Model, err error) {
	var early []Generation
	if r.FromNothing {
		early, best = r.Family.Early, fit.NewModel(r.random(r.step("value", 0)))
		for _, output := range [...]int{missOutput, estimate.DoubtOutput, estimate.DrawOutput} {
			best.DeriveOutput(output, 0, 0)
		}
	} else if best, err = r.shipped("value"); err != nil {
		return nil, err
	}
	learner, failures := best, 0
	var kept []labelling
	for number := 1; number-len(early) <= later; number++ {
		this := labelling{r.step("value", number), r.Family.Later.after(failures), best}
		if number <= len(early) {
			this.Generation = early[number-1]
		}
		kept = append(kept, this)
		learner, err = r.model(this.step, func() (fit.Model, error) { return r.learn(ctx, slices.Clone(learner), kept) })
		if err != nil {
			return nil, err
		}
		for ; len(kept) >= this.Kept; kept = kept[1:] {
			if err = r.dropLabels(kept[0]); err != nil {
				return nil, err
			}
		}
		passed, err := r.gate(ctx, this, learner)
		if err != nil {
			return nil, err
		}
		if passed {
			best = learner
		} else if number > len(early) {
			failures++
		}
	}
	return best, r.publish("value", best)
}

// learn trains on a generation's labels and on those that are kept from before it.
func (r *Run) learn(ctx context.Context, model fit.Model, kept []labelling) (fit.Model, error) {
	const mostStages, leastDraws = 100, 4096
	this := kept[len(kept)-1]
	samples, err := r.labels(ctx, kept)
	if err != nil {
		return nil, err
	}
	cut := len(samples) - min(len(samples)/20, 50_000)
	training, heldOut := samples[:cut], samples[cut:]
	trainer, draws := fit.NewTrainer(model, byMiss, r.random(this.step)), this.Draws*len(training)
	trainer.RowShare = this.RowShare
	before, stages := trainer.Measure(heldOut), max(min(draws/leastDraws, mostStages), 1)
	for stage := range stages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		trainer.Train(training, draws/stages, this.Rate*float64(stages-stage)/float64(stages))
	}
	after := trainer.Measure(heldOut)
	r.Log.Printf("%s: trained on %d positions; held-out loss %.4f → %.4f, and on misses %.4f → %.4f",
		this.step, len(training), before.Chance, after.Chance, before.Cost, after.Cost)
	return model, nil
}
