package train

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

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
	trainer, walker := fit.NewTrainer(model, evenly, random), newWalker(table, random)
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
		trainer.Train(samples, drawsPerLabel*size, round.rate(turn))
	}
	return nil
}
