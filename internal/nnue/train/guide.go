package train

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// Guide trains the network that steers proofs.
func (r *Run) Guide(ctx context.Context) error {
	model, err := r.guideAfter(ctx, len(r.Family.Guide))
	if err != nil {
		return err
	}
	return r.publish("guide", model)
}

func (r *Run) guideAfter(ctx context.Context, rounds int) (fit.Model, error) {
	if rounds == 0 {
		return r.firstGuide(ctx)
	}
	step := r.step("guide", rounds)
	return r.model(step, func() (fit.Model, error) {
		model, err := r.guideAfter(ctx, rounds-1)
		if err != nil {
			return nil, err
		}
		return model, r.fitGuide(ctx, step, model, r.Family.Guide[rounds-1])
	})
}

// firstGuide is a value network, which already knows much about who wins.
func (r *Run) firstGuide(ctx context.Context) (fit.Model, error) {
	model, err := r.valueAfter(ctx, r.Family.GuideFrom)
	if err != nil {
		return nil, err
	}
	for attacking, drawShift := range map[bool]float32{true: -0.7, false: 0.7} {
		logit, success, failure := exact.GuideOutputs(attacking)
		model.DeriveOutput(logit, 1.3, drawShift)
		model.DeriveOutput(success, 0, 4)
		model.DeriveOutput(failure, 0, 4)
	}
	return model, nil
}

// fitGuide labels and trains by turns. These labels cost about as much to make
// as to learn, so they are used only while fresh, and never saved.
func (r *Run) fitGuide(ctx context.Context, step string, model fit.Model, round GuideRound) error {
	const keptTurns, drawsPerLabel, turnsPerReport = 4, 2, 5
	table, err := tt.New(tableBytes)
	if err != nil {
		return err
	}
	defer table.Close()
	random, size := r.random(step), r.Family.ShardSize
	trainer, walker := fit.NewTrainer(model, random), newWalker(table, random)
	var samples []fit.Sample
	for turn := range round.Turns {
		if err := ctx.Err(); err != nil {
			return err
		}
		guide, err := networkOf(model)
		if err != nil {
			return err
		}
		samples = walker.label(samples[max(len(samples)-(keptTurns-1)*size, 0):], guide, r.Family, size)
		guide.Close()
		if (turn+1)%turnsPerReport == 0 {
			loss := trainer.Measure(samples[len(samples)-size/4:])
			r.Log.Printf("%s: turn %d of %d, loss on new labels %.4f, and %.3f on sizes", step, turn+1, round.Turns, loss.Chance, loss.Cost)
		}
		done := float64(turn) / float64(round.Turns)
		trainer.Train(samples, drawsPerLabel*size, round.FirstRate+(round.LastRate-round.FirstRate)*done)
	}
	return nil
}
