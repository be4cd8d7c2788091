package train

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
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
		return model, r.fitGuide(ctx, step, model, r.Family.Guide[rounds-1], nil)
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

// fitGuide labels and trains by turns. These labels cost little more to make than
// to learn, so they are used only while fresh, and never saved. With a guide to pick
// the questions, the model is a length guide.
func (r *Run) fitGuide(ctx context.Context, step string, model fit.Model, round GuideRound, guide *nnue.Network) error {
	const keptTurns, drawsPerLabel, turnsPerReport = 12, 4, 5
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
		learner, err := networkOf(model)
		if err != nil {
			return err
		}
		walker.prover.Guide, walker.prover.LengthGuide = learner, nil
		if guide != nil {
			walker.prover.Guide, walker.prover.LengthGuide = guide, learner
		}
		// Early labels go stale quickly, so fewer are kept.
		samples = samples[max(len(samples)-min(turn/3, keptTurns-1)*size, 0):]
		for want := len(samples) + size; len(samples) < want; {
			samples = walker.labelGame(samples, pick(random, r.Family.GuideMix))
		}
		learner.Close()
		if (turn+1)%turnsPerReport == 0 {
			loss := trainer.Measure(samples[len(samples)-size/2:])
			r.Log.Printf("%s: turn %d of %d, loss on new labels %.4f, and %.3f on sizes", step, turn+1, round.Turns, loss.Chance, loss.Cost)
		}
		done := float64(turn) / float64(round.Turns)
		trainer.Train(samples, drawsPerLabel*size, round.FirstRate+(round.LastRate-round.FirstRate)*done)
	}
	return nil
}
