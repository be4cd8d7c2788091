package train

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// labelling is a generation, and the network that plays its games.
type labelling struct {
	step string
	Generation
	teacher fit.Model
}

func (l labelling) shardName(shard int) string {
	return fmt.Sprintf("%s-%03d.samples", l.step, shard+1)
}

func (r *Run) labels(ctx context.Context, labellings []labelling) ([]fit.Sample, error) {
	var shards [][]fit.Sample
	for _, l := range labellings {
		more, err := r.shards(ctx, l)
		if err != nil {
			return nil, err
		}
		shards = append(shards, more...)
	}
	return slices.Concat(shards...), nil
}

func (r *Run) shards(ctx context.Context, l labelling) ([][]fit.Sample, error) {
	network, err := networkOf(l.teacher)
	if err != nil {
		return nil, err
	}
	defer network.Close()
	shards := make([][]fit.Sample, l.Shards)
	var group errgroup.Group
	group.SetLimit(r.Threads)
	for i := range shards {
		group.Go(func() (err error) {
			shards[i], err = cached(filepath.Join(r.WorkDir, l.shardName(i)), func() ([]fit.Sample, error) { return r.labelShard(ctx, l, i, network) })
			return err
		})
	}
	return shards, group.Wait()
}

func (r *Run) labelShard(ctx context.Context, l labelling, shard int, network *nnue.Network) ([]fit.Sample, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	table, err := tt.New(tableBytes)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	start := time.Now()
	samples := newPlayer(table, network, l.Generation, r.random(l.shardName(shard))).labelGames(r.Family.ValueMix, r.Family.ShardSize)
	r.Log.Printf("%s: labelled shard %d of %d in %.1f s", l.step, shard+1, l.Shards, time.Since(start).Seconds())
	return samples, nil
}

// dropLabels frees the disk of labels that no later generation reads.
func (r *Run) dropLabels(l labelling) error {
	for shard := range l.Shards {
		if err := os.Remove(filepath.Join(r.WorkDir, l.shardName(shard))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
