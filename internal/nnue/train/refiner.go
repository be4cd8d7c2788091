package train

import (
	"context"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
)

// Refiner trains the refiner of the shipped value network, and leaves that as it is.
func (r *Run) Refiner(ctx context.Context) error {
	_, err := r.generations(ctx, "refiner", r.Generations)
	return err
}

// nextRefiner starts from random weights if there is no model yet.
func (r *Run) nextRefiner(ctx context.Context, model fit.RefinerModel, this labelling) (fit.RefinerModel, error) {
	next, err := r.model(this.step, func() ([]float32, error) {
		forks, err := labels(ctx, r, (*player).labelForks, this)
		if err != nil {
			return nil, err
		}
		training, heldOut := holdOut(forks)
		model, random := slices.Clone(model), r.random(this.step)
		if model == nil {
			model = fit.NewRefinerModel(random)
		}
		trainer := fit.NewRefinerTrainer(model, fit.ValueObjective{Weigh: byMiss, Doubt: doubtLabel}, random)
		before := trainer.Measure(heldOut)
		if err := anneal(ctx, this.Generation, training, trainer.Train); err != nil {
			return nil, err
		}
		r.Log.Printf("%s: trained on %d positions; share of the held-out loss left %.3f → %.3f", this.step, len(training), before, trainer.Measure(heldOut))
		return model, nil
	})
	if err != nil {
		return nil, err
	}
	return next, r.dropLabels(this)
}
