package train

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// Value trains the network that estimates positions.
func (r *Run) Value(ctx context.Context) error {
	model, err := r.valueAfter(ctx, len(r.Family.Value))
	if err != nil {
		return err
	}
	return r.publish("value", model)
}

func (r *Run) valueAfter(ctx context.Context, rounds int) (fit.Model, error) {
	if rounds == 0 {
		return fit.NewModel(r.random("value-" + r.Family.Name)), nil
	}
	step, round := r.step("value", rounds), r.Family.Value[rounds-1]
	return r.model(step, func() (fit.Model, error) {
		model, err := r.valueAfter(ctx, rounds-1)
		if err != nil {
			return nil, err
		}
		var samples []fit.Sample
		for source := rounds - round.Window + 1; source <= rounds; source++ {
			more, err := r.labels(ctx, source)
			if err != nil {
				return nil, err
			}
			samples = append(samples, more...)
		}
		return model, r.fitValue(ctx, step, model, samples, round)
	})
}

// labels returns a round's games, played with the network of the round before.
// The first round has the hand-written evaluation.
func (r *Run) labels(ctx context.Context, round int) ([]fit.Sample, error) {
	var network *nnue.Network
	if round > 1 {
		model, err := r.valueAfter(ctx, round-1)
		if err != nil {
			return nil, err
		}
		if network, err = networkOf(model); err != nil {
			return nil, err
		}
		defer network.Close()
	}
	shards := make([][]fit.Sample, r.Family.Value[round-1].Shards)
	var group errgroup.Group
	group.SetLimit(r.Threads)
	for i := range shards {
		group.Go(func() (err error) {
			shards[i], err = r.shard(ctx, round, i+1, network)
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(shards...), err
}

func (r *Run) shard(ctx context.Context, round, number int, network *nnue.Network) ([]fit.Sample, error) {
	name, plan := fmt.Sprintf("%s-%03d", r.step("value", round), number), r.Family.Value[round-1]
	return cached(filepath.Join(r.WorkDir, name+".samples"), func() ([]fit.Sample, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		table, err := tt.New(tableBytes)
		if err != nil {
			return nil, err
		}
		defer table.Close()
		start := time.Now()
		samples := newPlayer(table, network, r.random(name)).labelGames(r.Family, r.Family.ShardSize, plan.Nodes)
		r.Log.Printf("%s: labelled shard %d of %d in %.1f s", r.step("value", round), number, plan.Shards, time.Since(start).Seconds())
		return samples, nil
	})
}

// fitValue lowers the learning rate in a straight line to zero.
func (r *Run) fitValue(ctx context.Context, step string, model fit.Model, samples []fit.Sample, round ValueRound) error {
	const reports, leastDraws = 4, 4096
	stages := max(min(round.Draws/leastDraws, 100), 1)
	cut := len(samples) - min(len(samples)/20, 50_000)
	training, heldOut := samples[:cut], samples[cut:]
	trainer := fit.NewTrainer(model, r.random(step))
	r.Log.Printf("%s: %d positions, held-out loss %.4f", step, len(training), trainer.Measure(heldOut).Chance)
	for stage := 1; stage <= stages; stage++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		trainer.Train(training, round.Draws/stages, round.Rate*float64(stages+1-stage)/float64(stages))
		if stage*reports%stages < reports {
			r.Log.Printf("%s: trained %d%%, held-out loss %.4f, training loss %.4f",
				step, 100*stage/stages, trainer.Measure(heldOut).Chance, trainer.Measure(training[cut-len(heldOut):]).Chance)
		}
	}
	return nil
}
