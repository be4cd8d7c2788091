package fit

import (
	"math"
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

var widths = [...]int{nnue.Pairs, nnue.Hidden1, nnue.Hidden2, nnue.Outputs}

const rowWeights = nnue.Inputs * nnue.Lanes

// Model is the network in floating point: the first layer's rows, then the head.
type Model []float32

// head is each dense layer's weights, by input and output, and its biases.
type head []float32

type layer struct {
	in, out         int
	weights, biases []float32
}

func emptyHead() head {
	size := 0
	for i, out := range widths[1:] {
		size += (widths[i] + 1) * out
	}
	return make(head, size)
}

func emptyModel() Model { return append(make(Model, rowWeights), emptyHead()...) }

func (m Model) head() head { return head(m[rowWeights:]) }

func (h head) layers() (layers [len(widths) - 1]layer) {
	rest := h
	for i := range layers {
		in, out := widths[i], widths[i+1]
		layers[i] = layer{in, out, rest[:in*out], rest[in*out:][:out]}
		rest = rest[(in+1)*out:]
	}
	return layers
}

func (m Model) row(input int) []float32 { return m[input*nnue.Lanes:][:nnue.Lanes] }

// NewModel returns random weights.
func NewModel(random *rand.Rand) Model {
	m := emptyModel()
	fillNormal(random, m[:rowWeights], 0, 0.015)
	// Lanes start mid-range, where both factors of a product pass a gradient.
	for _, rules := range game.AllRules() {
		fillNormal(random, m.row(nnue.RulesInput(rules)), 0.4, 0)
	}
	for _, l := range m.head().layers() {
		fillNormal(random, l.weights, 0, math.Sqrt(2/float64(l.in)))
		fillNormal(random, l.biases, 0.1, 0)
	}
	return m
}

func fillNormal(random *rand.Rand, weights []float32, mean, deviation float64) {
	for i := range weights {
		weights[i] = float32(mean + deviation*random.NormFloat64())
	}
}

// DeriveOutput sets an output to the first one times a factor, plus a constant.
func (m Model) DeriveOutput(output int, factor, constant float32) {
	last := m.head().layers()[len(widths)-2]
	for in := range last.in {
		last.weights[in*last.out+output] = factor * last.weights[in*last.out]
	}
	last.biases[output] = factor*last.biases[0] + constant
}

// Quantise rounds the model to the network that searches use.
func (m Model) Quantise() *nnue.Weights {
	w := new(nnue.Weights)
	for input := range w.Rows {
		for lane, weight := range m.row(input) {
			w.Rows[input][lane] = int16(rounded(weight, nnue.LaneScale))
		}
	}
	head, layers := &w.Head, m.head().layers()
	layers[0].quantise(head.Biases1[:], func(pair int) [][2]int16 { return head.Weights1[pair][:] })
	layers[1].quantise(head.Biases2[:], func(pair int) [][2]int16 { return head.Weights2[pair][:] })
	layers[2].quantise(head.Biases3[:], func(pair int) [][2]int16 { return head.Weights3[pair][:] })
	return w
}

func (l *layer) quantise(biases []int32, weights func(pair int) [][2]int16) {
	for out := range l.out {
		biases[out] = rounded(l.biases[out], nnue.OutputScale)
		for in := range l.in {
			weights(in / 2)[out][in%2] = int16(rounded(l.weights[in*l.out+out], nnue.WeightScale))
		}
	}
}

// ModelOf undoes Quantise, so that training can go on from a finished network.
func ModelOf(w *nnue.Weights) Model {
	m := emptyModel()
	for input := range w.Rows {
		for lane, weight := range w.Rows[input] {
			m.row(input)[lane] = float32(weight) / nnue.LaneScale
		}
	}
	head, layers := &w.Head, m.head().layers()
	layers[0].restore(head.Biases1[:], func(pair int) [][2]int16 { return head.Weights1[pair][:] })
	layers[1].restore(head.Biases2[:], func(pair int) [][2]int16 { return head.Weights2[pair][:] })
	layers[2].restore(head.Biases3[:], func(pair int) [][2]int16 { return head.Weights3[pair][:] })
	return m
}

func (l *layer) restore(biases []int32, weights func(pair int) [][2]int16) {
	for out := range l.out {
		l.biases[out] = float32(biases[out]) / nnue.OutputScale
		for in := range l.in {
			l.weights[in*l.out+out] = float32(weights(in / 2)[out][in%2]) / nnue.WeightScale
		}
	}
}

func rounded(weight float32, scale float64) int32 { return int32(math.Round(float64(weight) * scale)) }
