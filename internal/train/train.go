// Package train makes the networks from nothing: self-play and proofs give
// labels, labels give weights, and better weights give better labels.
package train

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"github.com/uttt-analyze/uttt-analyze/internal/fit"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// Run is the training of one family.
type Run struct {
	Family Family
	Recipe Recipe
	Seed   uint64
	// WorkDir keeps labels and models between runs; OutDir receives the networks.
	WorkDir, OutDir string
	// Threads is how many shards are labelled at once. It does not change the outcome.
	Threads int
	Log     *log.Logger
}

// labeller makes one shard with the help of the network so far, which is nil at first.
type labeller func(table *tt.Table, network *nnue.Network, random *rand.Rand, nodes uint64) []fit.Sample

// Value trains the network that estimates positions.
func (r *Run) Value(ctx context.Context) error {
	return r.rounds(ctx, "value", r.Recipe.Value, fit.NewModel(r.random("value-"+r.Family.Name)), func(table *tt.Table, network *nnue.Network, random *rand.Rand, nodes uint64) []fit.Sample {
		return newPlayer(table, network, random).labelGames(r.Family, r.Recipe.ShardSize, nodes)
	})
}

// Guide trains the network that steers proofs. It starts as a copy of the value
// network of an early round, which also plays the games.
func (r *Run) Guide(ctx context.Context) error {
	path := filepath.Join(r.WorkDir, fmt.Sprintf("value-%s-%d.model", r.Family.Name, r.Recipe.GuideFrom))
	model, err := cached(path, func() ([]float32, error) {
		return nil, fmt.Errorf("%s is missing: train the value network first", path)
	})
	if err != nil {
		return err
	}
	file, err := fit.Model(model).Quantise().Encode()
	if err != nil {
		return err
	}
	value, err := nnue.Load(file)
	if err != nil {
		return err
	}
	defer value.Close()
	return r.rounds(ctx, "guide", r.Recipe.Guide, model, func(table *tt.Table, guide *nnue.Network, random *rand.Rand, nodes uint64) []fit.Sample {
		return labelProofs(newPlayer(table, value, random), table, guide, r.Family, r.Recipe.ShardSize, nodes)
	})
}

// random gives each named step its own stream, so that resuming changes nothing.
func (r *Run) random(step string) *rand.Rand {
	return rand.New(rand.NewPCG(r.Seed, xxhash.Sum64String(step)))
}

func (r *Run) rounds(ctx context.Context, kind string, rounds []Round, model fit.Model, label labeller) error {
	name := kind + "-" + r.Family.Name
	var file []byte
	for i, round := range rounds {
		step := fmt.Sprintf("%s-%d", name, i+1)
		var err error
		model, err = cached(filepath.Join(r.WorkDir, step+".model"), func() ([]float32, error) {
			var samples []fit.Sample
			for source := max(i+1-round.Window, 0); source <= i; source++ {
				more, err := r.label(ctx, fmt.Sprintf("%s-%d", name, source+1), rounds[source], file, label)
				if err != nil {
					return nil, err
				}
				samples = append(samples, more...)
			}
			return model, r.fit(ctx, step, model, samples, round.Schedule)
		})
		if err != nil {
			return err
		}
		if file, err = model.Quantise().Encode(); err != nil {
			return err
		}
		if err := writeFile(filepath.Join(r.WorkDir, step+".nnue"), file); err != nil {
			return err
		}
	}
	return writeFile(filepath.Join(r.OutDir, name+".nnue"), file)
}

func (r *Run) label(ctx context.Context, step string, round Round, networkFile []byte, label labeller) ([]fit.Sample, error) {
	const tableBytes = 128 << 20
	var network *nnue.Network
	if networkFile != nil {
		var err error
		if network, err = nnue.Load(networkFile); err != nil {
			return nil, err
		}
		defer network.Close()
	}
	shards := make([][]fit.Sample, round.Shards)
	var group errgroup.Group
	group.SetLimit(r.Threads)
	for i := range shards {
		shard := fmt.Sprintf("%s-%03d", step, i+1)
		group.Go(func() (err error) {
			shards[i], err = cached(filepath.Join(r.WorkDir, shard+".samples"), func() ([]fit.Sample, error) {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				table, err := tt.New(tableBytes)
				if err != nil {
					return nil, err
				}
				defer table.Close()
				start := time.Now()
				samples := label(table, network, r.random(shard), round.Nodes)
				r.Log.Printf("%s: labelled shard %d of %d in %.1f s", step, i+1, round.Shards, time.Since(start).Seconds())
				return samples, nil
			})
			return err
		})
	}
	err := group.Wait()
	return slices.Concat(shards...), err
}

func (r *Run) fit(ctx context.Context, step string, model fit.Model, samples []fit.Sample, schedule fit.Schedule) error {
	const reports = 4
	cut := len(samples) - min(len(samples)/20, 50_000)
	training, heldOut := samples[:cut], samples[cut:]
	before, start, reported := model.Measure(heldOut), time.Now(), 0
	err := model.Train(ctx, training, schedule, r.random(step), func(done float64) {
		if int(done*reports) > reported {
			reported++
			r.Log.Printf("%s: trained %.0f%%", step, 100*done)
		}
	})
	if err != nil {
		return err
	}
	after, seen := model.Measure(heldOut), model.Measure(training[max(cut-len(heldOut), 0):])
	r.Log.Printf("%s: trained on %d positions in %.0f s; held-out loss %.4f → %.4f (%.4f on trained ones), of costs %.3f → %.3f",
		step, len(training), time.Since(start).Seconds(), before.Chance, after.Chance, seen.Chance, before.Cost, after.Cost)
	return nil
}
