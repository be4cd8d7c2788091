package train

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
)

// models is what estimates come from: a value network, and its refiner once the early generations are over.
type models struct {
	value   fit.Model
	refiner fit.RefinerModel
}

func (m models) network() (*nnue.Network, error) {
	network, err := networkOf(m.value)
	if err == nil && m.refiner != nil {
		network.Refiner = m.refiner.Quantise()
	}
	return network, err
}

func networkOf(model fit.Model) (*nnue.Network, error) {
	file, err := model.Quantise().Encode()
	if err != nil {
		return nil, err
	}
	return nnue.Load(file)
}

func (r *Run) weightsFile(kind string) string {
	return filepath.Join(r.WeightsDir, kind+"-"+r.Family.Name+".nnue")
}

// shippedAs returns a network as it was when the run first began.
func shippedAs[W any, M ~[]float32](r *Run, kind string, decode func([]byte) (W, error), modelOf func(W) M) (M, error) {
	return r.model(r.step(kind, 0), func() ([]float32, error) { return publishedAs(r, kind, decode, modelOf) })
}

// publishedAs returns a network as it is now.
func publishedAs[W any, M ~[]float32](r *Run, kind string, decode func([]byte) (W, error), modelOf func(W) M) (M, error) {
	file, err := os.ReadFile(r.weightsFile(kind))
	if err != nil {
		return nil, err
	}
	weights, err := decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.weightsFile(kind), err)
	}
	return modelOf(weights), nil
}

func (r *Run) shipped(kind string) (fit.Model, error) {
	return shippedAs(r, kind, nnue.Decode, fit.ModelOf)
}

func (r *Run) shippedValue() (m models, err error) {
	if m.value, err = r.shipped("value"); err == nil {
		m.refiner, err = shippedAs(r, "refiner", refiner.Decode[refiner.Weights], fit.RefinerModelOf)
	}
	return m, err
}

func (r *Run) publish(kind string, weights interface{ Encode() ([]byte, error) }) error {
	file, err := weights.Encode()
	if err != nil {
		return err
	}
	return writeFile(r.weightsFile(kind), file)
}

func (r *Run) publishValue(m models) error {
	if err := r.publish("value", m.value.Quantise()); err != nil || m.refiner == nil {
		return err
	}
	return r.publish("refiner", m.refiner.Quantise())
}
