// Package train makes the networks and improves them: searches and proofs give
// labels, labels give weights, and better weights give better labels.
package train

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
)

// tableBytes is plenty for the short searches behind labels.
const tableBytes = 1 << 19

// Run is the training of one family.
type Run struct {
	Family Family
	Seed   uint64
	// FromNothing starts from random weights, and not from those in WeightsDir.
	FromNothing bool
	// WorkDir keeps labels and models between runs; WeightsDir receives the networks.
	WorkDir, WeightsDir string
	// Generations ends the value network's training after so many beyond the early ones.
	Generations int
	// Threads is how many shards are labelled, or games played, at once. It does not change the outcome.
	Threads int
	Log     *log.Logger
}

// All improves the value network. A run from nothing first makes it, and any guides.
func (r *Run) All(ctx context.Context) error {
	if r.FromNothing && r.Family.HasGuides() {
		if err := r.Length(ctx); err != nil {
			return err
		}
	}
	return r.Value(ctx)
}

// step names a round of one kind of network, where round 0 is what it starts from.
func (r *Run) step(kind string, round int) string {
	if r.FromNothing {
		kind = "new-" + kind
	}
	return fmt.Sprintf("%s-%s-%d", kind, r.Family.Name, round)
}

// random gives each named step its own stream, so that resuming changes nothing.
func (r *Run) random(step string) *rand.Rand {
	return rand.New(rand.NewPCG(r.Seed, xxhash.Sum64String(step)))
}

// model returns the model that a step ends with, and runs the step if it has not been.
func (r *Run) model(step string, train func() (fit.Model, error)) (fit.Model, error) {
	return cached(filepath.Join(r.WorkDir, step+".model"), func() ([]float32, error) { return train() })
}

func (r *Run) weightsFile(kind string) string {
	return filepath.Join(r.WeightsDir, kind+"-"+r.Family.Name+".nnue")
}

// shipped returns a network as it was when the run first began.
func (r *Run) shipped(kind string) (fit.Model, error) {
	return r.model(r.step(kind, 0), func() (fit.Model, error) {
		file, err := os.ReadFile(r.weightsFile(kind))
		if err != nil {
			return nil, err
		}
		weights, err := nnue.Decode(file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.weightsFile(kind), err)
		}
		return fit.ModelOf(weights), nil
	})
}

func (r *Run) publish(kind string, model fit.Model) error {
	file, err := model.Quantise().Encode()
	if err != nil {
		return err
	}
	return writeFile(r.weightsFile(kind), file)
}

func networkOf(model fit.Model) (*nnue.Network, error) {
	file, err := model.Quantise().Encode()
	if err != nil {
		return nil, err
	}
	return nnue.Load(file)
}
