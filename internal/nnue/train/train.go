// Package train makes the networks from nothing: searches and proofs give
// labels, labels give weights, and better weights give better labels.
package train

import (
	"fmt"
	"log"
	"math/rand/v2"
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
	// WorkDir keeps labels and models between runs; OutDir receives the networks.
	WorkDir, OutDir string
	// Threads is how many shards are labelled at once. It does not change the outcome.
	Threads int
	Log     *log.Logger
}

// step names a round, counted from 1, of the value or the guide network.
func (r *Run) step(kind string, round int) string {
	return fmt.Sprintf("%s-%s-%d", kind, r.Family.Name, round)
}

// random gives each named step its own stream, so that resuming changes nothing.
func (r *Run) random(step string) *rand.Rand {
	return rand.New(rand.NewPCG(r.Seed, xxhash.Sum64String(step)))
}

// model returns the model that a step ends with, and runs the step if it has not been.
func (r *Run) model(step string, train func() (fit.Model, error)) (fit.Model, error) {
	return cached(filepath.Join(r.WorkDir, step+".model"), func() ([]float32, error) {
		model, err := train()
		if err != nil {
			return nil, err
		}
		return model, writeNetwork(filepath.Join(r.WorkDir, step+".nnue"), model)
	})
}

func (r *Run) publish(kind string, model fit.Model) error {
	return writeNetwork(filepath.Join(r.OutDir, kind+"-"+r.Family.Name+".nnue"), model)
}

func writeNetwork(path string, model fit.Model) error {
	file, err := model.Quantise().Encode()
	if err != nil {
		return err
	}
	return writeFile(path, file)
}

func networkOf(model fit.Model) (*nnue.Network, error) {
	file, err := model.Quantise().Encode()
	if err != nil {
		return nil, err
	}
	return nnue.Load(file)
}
