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

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// labelling is a generation, and the network that plays its games.
type labelling struct {
	step string
	Generation
	teacher models
}

func (l labelling) shardName(shard int) string {
	return fmt.Sprintf("%s-%03d.samples", l.step, shard+1)
}

// labeller plays games until it has so many labels.
type labeller[T any] func(pl *player, mix []game.Rules, count int) []T

func labels[T any](ctx context.Context, r *Run, label labeller[T], labellings ...labelling) ([]T, error) {
	var all [][]T
	for _, l := range labellings {
		more, err := shards(ctx, r, label, l)
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	return slices.Concat(all...), nil
}

func shards[T any](ctx context.Context, r *Run, label labeller[T], l labelling) ([][]T, error) {
	network, err := l.teacher.network()
	if err != nil {
		return nil, err
	}
	defer network.Close()
	shards := make([][]T, l.Shards)
	var group errgroup.Group
	group.SetLimit(r.Threads)
	for i := range shards {
		group.Go(func() (err error) {
			shards[i], err = cached(filepath.Join(r.WorkDir, l.shardName(i)), func() ([]T, error) { return labelShard(ctx, r, label, l, i, network) })
			return err
		})
	}
	return shards, group.Wait()
}

func labelShard[T any](ctx context.Context, r *Run, label labeller[T], l labelling, shard int, network *nnue.Network) ([]T, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	table, err := tt.New(tableBytes)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	start := time.Now()
	samples := label(newPlayer(table, network, l.Generation, r.random(l.shardName(shard))), r.Family.ValueMix, r.Family.ShardSize)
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
