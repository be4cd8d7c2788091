// Package train makes the networks and improves them: searches and proofs give
// labels, labels give weights, and better weights give better labels.
package train

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"

	"github.com/cespare/xxhash/v2"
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
		if err := r.GuideRefiner(ctx); err != nil {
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
func (r *Run) model(step string, train func() ([]float32, error)) ([]float32, error) {
	return cached(filepath.Join(r.WorkDir, step+".model"), train)
}
