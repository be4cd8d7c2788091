package train

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
)

// Guide trains the network that steers proofs of a result.
func (r *Run) Guide(ctx context.Context) error {
	_, err := r.guide(ctx)
	return err
}

func (r *Run) guide(ctx context.Context) (fit.Model, error) {
	if !r.FromNothing {
		model, err := r.shipped("guide")
		if err != nil {
			return nil, err
		}
		return r.guideRounds(ctx, "guide", model, r.Family.MoreGuide, nil)
	}
	// A value network already knows much about who wins.
	early, err := r.generations(ctx, "value", 0)
	if err != nil {
		return nil, err
	}
	model := early.value
	for attacking, drawShift := range map[bool]float32{true: -0.7, false: 0.7} {
		logit, success, failure := exact.GuideOutputs(attacking)
		model.DeriveOutput(success, 0, 4)
		model.DeriveOutput(failure, 0, 4)
		model.DeriveOutput(logit, 1.3, drawShift)
	}
	return r.guideRounds(ctx, "guide", model, r.Family.Guide, nil)
}

// Length trains the network that steers proofs within a limit of plies. From
// nothing, it starts as a copy of the guide.
func (r *Run) Length(ctx context.Context) error {
	var guide, model fit.Model
	var err error
	rounds := r.Family.MoreGuide
	if r.FromNothing {
		guide, err = r.guide(ctx)
		model, rounds = guide, r.Family.Length
	} else if guide, err = r.shipped("guide"); err == nil {
		model, err = r.shipped("length")
	}
	if err != nil {
		return err
	}
	network, err := networkOf(guide)
	if err != nil {
		return err
	}
	defer network.Close()
	_, err = r.guideRounds(ctx, "length", model, rounds, network)
	return err
}

func (r *Run) guideRounds(ctx context.Context, kind string, model fit.Model, rounds []GuideRound, guide *nnue.Network) (_ fit.Model, err error) {
	for i, round := range rounds {
		step := r.step(kind, i+1)
		model, err = r.model(step, func() ([]float32, error) { return model, r.fitGuide(ctx, step, model, round, guide) })
		if err != nil {
			return nil, err
		}
	}
	return model, r.publish(kind, model.Quantise())
}
