package fit

import (
	"math"
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
)

// RefinerModel is a refiner in floating point.
type RefinerModel []float32

const (
	width = refiner.Width
	// A layer's thresholds are the cells', then these, and padding.
	lineThreshold, boardThreshold, thresholdRows = refiner.CellKinds, refiner.CellKinds + 1, 5 * tile
	// The inputs of a row and of the whole position, in vectors.
	rowVectors, wholeVectors = 3, 2
	// Of the outputs, only the first few are used.
	corrections = tile

	mostActivation = float32(refiner.MaxActivation) / refiner.ActivationScale
	mostThreshold  = float32(math.MaxUint8) / refiner.ActivationScale
	mostWeight     = float32(math.MaxInt8) / refiner.WeightScale
)

// refinerParts divides a model, or its gradient. Matrices are by input and output.
type refinerParts struct {
	traits []float32
	layers [refiner.Rounds + 1]struct{ thresholds, row, whole, biases []float32 }
	// small is the biases and the outputs.
	outputs, small []float32
}

const refinerWeights = width * (refiner.Traits + (refiner.Rounds+1)*(thresholdRows+(rowVectors+wholeVectors)*width+1) + corrections)

func (m RefinerModel) parts() (p refinerParts) {
	take := func(rows int) []float32 {
		part := m[:rows*width]
		m = m[rows*width:]
		return part
	}
	p.traits = take(refiner.Traits)
	for i := range p.layers {
		p.layers[i].thresholds, p.layers[i].row, p.layers[i].whole = take(thresholdRows), take(rowVectors*width), take(wholeVectors*width)
	}
	p.small = m
	for i := range p.layers {
		p.layers[i].biases = take(1)
	}
	p.outputs = take(corrections)
	return p
}

// NewRefinerModel returns random weights, with which each round leaves the boards much as they were.
func NewRefinerModel(random *rand.Rand) RefinerModel {
	m := make(RefinerModel, refinerWeights)
	p := m.parts()
	fillNormal(random, p.traits, 0.08, 0.15)
	for i, l := range p.layers {
		fillNormal(random, l.thresholds, 0.4, 0.3)
		fillNormal(random, l.row, 0, 0.04)
		fillNormal(random, l.whole, 0, 0.02)
		fillNormal(random, l.biases, 0.1, 0)
		for channel := 0; channel < width && i < refiner.Rounds; channel++ {
			l.row[channel*width+channel]++
		}
	}
	fillNormal(random, p.outputs, 0, 0.02)
	p.confine()
	return m
}

// confine keeps the weights within what their bytes can hold.
func (p *refinerParts) confine() {
	within := func(values []float32, least, most float32) {
		for i, value := range values {
			if value < least {
				values[i] = least
			} else if value > most {
				values[i] = most
			}
		}
	}
	within(p.traits, -mostActivation, mostActivation)
	for _, l := range p.layers {
		within(l.thresholds, 0, mostThreshold)
		within(l.row, -mostWeight, mostWeight)
		within(l.whole, -mostWeight, mostWeight)
	}
}

// These are the scales of the weights that are not a byte each.
const biasScale, correctionScale = refiner.ActivationScale * refiner.WeightScale, refiner.OutputScale / refiner.ActivationScale

// Quantise rounds the model to the refiner that searches use.
func (m RefinerModel) Quantise() *refiner.Weights {
	w, p := new(refiner.Weights), m.parts()
	for at, trait := range p.traits {
		w.Traits[at/width][at%width] = int8(rounded(trait, refiner.ActivationScale))
	}
	for i, l := range p.layers {
		layer := &w.Layers[i]
		for at, threshold := range l.thresholds[:(boardThreshold+1)*width] {
			*thresholdAt(&layer.Thresholds, at) = uint8(rounded(threshold, refiner.ActivationScale))
		}
		for channel, bias := range l.biases {
			layer.Thresholds.Cells[refiner.Taken/refiner.CellStep][channel] = math.MaxUint8
			layer.Thresholds.Cells[(refiner.Taken+refiner.Loop)/refiner.CellStep][channel] = math.MaxUint8
			layer.Dense.Biases[channel] = int16(rounded(bias, biasScale))
		}
		for at, weight := range l.row {
			*weightAt(layer.Dense.Row[:], at) = int8(rounded(weight, refiner.WeightScale))
		}
		for at, weight := range l.whole {
			*weightAt(layer.Dense.Whole[:], at) = int8(rounded(weight, refiner.WeightScale))
		}
	}
	w.Outputs = p.quantiseOutputs(0)
	return w
}

// QuantiseSide is Quantise for half of a guide's refiner.
func (m RefinerModel) QuantiseSide() refiner.SideWeights {
	p := m.parts()
	return refiner.SideWeights{Weights: *m.Quantise(), More: p.quantiseOutputs(2)}
}

func (p *refinerParts) quantiseOutputs(first int) (o refiner.Outputs) {
	for in := range width {
		out := p.outputs[in*corrections+first:]
		o.First[in], o.Second[in] = int16(rounded(out[0], correctionScale)), int16(rounded(out[1], correctionScale))
	}
	return o
}

func (p *refinerParts) setOutputs(first int, o *refiner.Outputs) {
	for in := range width {
		out := p.outputs[in*corrections+first:]
		out[0], out[1] = float32(o.First[in])/correctionScale, float32(o.Second[in])/correctionScale
	}
}

// RefinerModelOfSide undoes QuantiseSide.
func RefinerModelOfSide(w *refiner.SideWeights) RefinerModel {
	m := RefinerModelOf(&w.Weights)
	p := m.parts()
	p.setOutputs(2, &w.More)
	return m
}

// RefinerModelOf undoes Quantise, so that training can go on from a finished refiner.
func RefinerModelOf(w *refiner.Weights) RefinerModel {
	m := make(RefinerModel, refinerWeights)
	p := m.parts()
	for at := range p.traits {
		p.traits[at] = float32(w.Traits[at/width][at%width]) / refiner.ActivationScale
	}
	for i, l := range p.layers {
		layer := &w.Layers[i]
		for at := range l.thresholds[:(boardThreshold+1)*width] {
			l.thresholds[at] = float32(*thresholdAt(&layer.Thresholds, at)) / refiner.ActivationScale
		}
		for channel := range l.biases {
			l.biases[channel] = float32(layer.Dense.Biases[channel]) / biasScale
		}
		for at := range l.row {
			l.row[at] = float32(*weightAt(layer.Dense.Row[:], at)) / refiner.WeightScale
		}
		for at := range l.whole {
			l.whole[at] = float32(*weightAt(layer.Dense.Whole[:], at)) / refiner.WeightScale
		}
	}
	p.setOutputs(0, &w.Outputs)
	return m
}

func thresholdAt(t *refiner.Thresholds, at int) *uint8 {
	switch at / width {
	case lineThreshold:
		return &t.Line[at%width]
	case boardThreshold:
		return &t.Board[at%width]
	}
	return &t.Cells[at/width][at%width]
}

func weightAt(weights [][width][4]int8, at int) *int8 {
	return &weights[at/width/4][at%width][at/width%4]
}
