package train

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// sideModels is a guide's refiner: the defender's model, and then the attacker's.
type sideModels []float32

func (m sideModels) of(side int) fit.RefinerModel {
	return fit.RefinerModel(m[side*len(m)/2:][:len(m)/2])
}

func (m sideModels) quantise() *refiner.GuideWeights {
	return &refiner.GuideWeights{Defender: m.of(defender).QuantiseSide(), Attacker: m.of(attacker).QuantiseSide()}
}

func sideModelsOf(w *refiner.GuideWeights) sideModels {
	return sideModels(slices.Concat(fit.RefinerModelOfSide(&w.Defender), fit.RefinerModelOfSide(&w.Attacker)))
}

// GuideRefiner trains the refiner of the guide, if the family has one, and leaves the guide as it is.
func (r *Run) GuideRefiner(ctx context.Context) error {
	const kind = "guide-refiner"
	if r.Family.GuideRefiner == nil {
		return nil
	}
	var guide fit.Model
	var model sideModels
	var err error
	if r.FromNothing {
		random := r.random(r.step(kind, 0))
		model = sideModels(slices.Concat(fit.NewRefinerModel(random), fit.NewRefinerModel(random)))
		guide, err = r.guide(ctx)
	} else if model, err = shippedAs(r, kind, refiner.Decode[refiner.GuideWeights], sideModelsOf); err == nil {
		guide, err = publishedAs(r, "guide", nnue.Decode, fit.ModelOf)
	}
	if err != nil {
		return err
	}
	network, err := networkOf(guide)
	if err != nil {
		return err
	}
	defer network.Close()
	for i, round := range r.Family.GuideRefiner {
		step := r.step(kind, i+1)
		model, err = r.model(step, func() ([]float32, error) { return model, r.fitGuideRefiner(ctx, step, model, round, network) })
		if err != nil {
			return err
		}
	}
	return r.publish(kind, model.quantise())
}

// fitGuideRefiner labels and trains by turns, as fitGuide does. Each half of the work may have a thread.
func (r *Run) fitGuideRefiner(ctx context.Context, step string, model sideModels, round GuideRound, guide *nnue.Network) error {
	const keptTurns, drawsPerLabel, turnsPerReport = 40, 3, 5
	var walkers [2]*walker
	var trainers [2]*fit.RefinerTrainer
	for half := range walkers {
		table, err := tt.New(tableBytes)
		if err != nil {
			return err
		}
		defer table.Close()
		random := r.random(fmt.Sprint(step, "-", half))
		walkers[half], trainers[half] = newWalker(table, random), fit.NewRefinerTrainer(model.of(half), fit.GuideObjective{}, random)
		walkers[half].prover.Guide = guide
	}
	size := r.Family.ShardSize / 2
	var kept sideForks
	for turn := range round.Turns {
		var fresh [2]sideForks
		guide.GuideRefiner = model.quantise()
		if err := r.inHalves(ctx, func(half int) { fresh[half] = walkers[half].labelForks(r.Family.GuideMix, size) }); err != nil {
			return err
		}
		if (turn+1)%turnsPerReport == 0 {
			r.Log.Printf("%s: turn %d of %d, share of the loss left on new labels %.3f and %.3f",
				step, turn+1, round.Turns, trainers[defender].Measure(fresh[0][defender]), trainers[attacker].Measure(fresh[0][attacker]))
		}
		err := r.inHalves(ctx, func(side int) {
			old := kept[side][max(len(kept[side])-min(turn/2, keptTurns-1)*size, 0):]
			kept[side] = append(append(old, fresh[0][side]...), fresh[1][side]...)
			trainers[side].Train(kept[side], drawsPerLabel*size, round.rate(turn))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) inHalves(ctx context.Context, work func(half int)) error {
	var group errgroup.Group
	group.SetLimit(r.Threads)
	for half := range 2 {
		group.Go(func() error {
			work(half)
			return ctx.Err()
		})
	}
	return group.Wait()
}
