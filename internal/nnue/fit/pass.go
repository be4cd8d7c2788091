package fit

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// chunk is the number of samples that go through the layers together. Their
// rows stay in the cache between the forward and the backward pass.
const chunk = 16

// costWeight balances the squared error of a log cost against the cross-entropy of a chance.
const costWeight = 0.1

// Loss is how badly a model does on some samples.
type Loss struct {
	// Chance is the cross-entropy, less that of the labels themselves.
	Chance float64
	// Cost is the squared error of the log cost.
	Cost float64
}

// pass holds one chunk's way through the network and back.
type pass struct {
	encoder     *encoder
	model       Model
	gradient    Model
	transposed  [len(widths) - 1][]float32
	inputs      [chunk][]uint16
	lanes       [chunk][nnue.Lanes]float32
	activations [len(widths)][]float32
	errors      [len(widths)][]float32
}

func newPass(model Model) *pass {
	p := &pass{encoder: newEncoder(), model: model, gradient: emptyModel()}
	for i, width := range widths {
		p.activations[i], p.errors[i] = make([]float32, chunk*width), make([]float32, chunk*width)
	}
	for i, l := range model.layers() {
		p.transposed[i] = make([]float32, len(l.weights))
	}
	return p
}

// transpose must follow every change to the model.
func (p *pass) transpose() {
	for i, l := range p.model.layers() {
		for at, weight := range l.weights {
			p.transposed[i][at%l.out*l.in+at/l.out] = weight
		}
	}
}

// clamp works on the bits, where it needs no branch: positive floats sort as integers do.
func clamp(x, limit float32) float32 {
	return math.Float32frombits(uint32(min(max(int32(math.Float32bits(x)), 0), int32(math.Float32bits(limit)))))
}

// gate passes an error back through clamp, given what clamp returned.
func gate(err, clamped, limit float32) float32 {
	bits := math.Float32bits(err)
	if math.Float32bits(clamped)-1 >= math.Float32bits(limit)-1 {
		bits = 0
	}
	return math.Float32frombits(bits)
}

func (p *pass) forward(samples *[chunk]Sample, symmetries uint64) {
	for i := range samples {
		p.inputs[i] = p.encoder.appendInputs(p.inputs[i][:0], &samples[i], game.Symmetry(symmetries>>(3*i))%game.Symmetries)
		lanes, products := &p.lanes[i], (*[nnue.Pairs]float32)(p.activations[0][i*nnue.Pairs:])
		sumRows(lanes, p.model, p.inputs[i])
		for j := range products {
			a, b := clamp(lanes[j], 1), clamp(lanes[j+nnue.Pairs], 1)
			lanes[j], lanes[j+nnue.Pairs], products[j] = a, b, a*b
		}
	}
	layers := p.model.layers()
	for i, l := range layers {
		sums := p.activations[i+1]
		for sample := range chunk {
			copy(sums[sample*l.out:], l.biases)
		}
		multiplyAdd(sums, matrix{p.activations[i], l.in, 1}, l.weights, chunk, l.in, l.out)
		if i < len(layers)-1 {
			for j, sum := range sums {
				sums[j] = clamp(sum, nnue.MaxActivation)
			}
		}
	}
}

func (p *pass) outputs(sample int) []float32 {
	return p.activations[len(widths)-1][sample*nnue.Outputs:]
}

func sigmoid(logit float32) float64 { return 1 / (1 + math.Exp(-float64(logit))) }

// addLoss follows forward.
func (p *pass) addLoss(loss *Loss, samples *[chunk]Sample) {
	surprise := func(label, predicted float64) float64 { return label * math.Log(max(label, 1e-9)/max(predicted, 1e-9)) }
	for i, s := range samples {
		out := p.outputs(i)
		chance := sigmoid(out[s.Output])
		loss.Chance += surprise(float64(s.Chance), chance) + surprise(1-float64(s.Chance), 1-chance)
		if s.CostOutput != 0 {
			miss := float64(out[s.CostOutput] - s.Cost)
			loss.Cost += miss * miss
		}
	}
}

// backward follows forward, and adds to the gradient.
func (p *pass) backward(samples *[chunk]Sample) {
	last := p.errors[len(widths)-1]
	clear(last)
	for i := range samples {
		s, out, errs := &samples[i], p.outputs(i), last[i*nnue.Outputs:]
		errs[s.Output] = float32(sigmoid(out[s.Output])) - s.Chance
		if s.CostOutput != 0 {
			errs[s.CostOutput] = 2 * costWeight * (out[s.CostOutput] - s.Cost)
		}
	}
	gradients := p.gradient.layers()
	for i := len(gradients) - 1; i >= 0; i-- {
		p.backwardDense(i, &gradients[i])
	}
	for i := range samples {
		lanes, errs := &p.lanes[i], (*[nnue.Pairs]float32)(p.errors[0][i*nnue.Pairs:])
		for j, err := range errs {
			a, b := lanes[j], lanes[j+nnue.Pairs]
			lanes[j], lanes[j+nnue.Pairs] = gate(err*b, a, 1), gate(err*a, b, 1)
		}
		addToRows(p.gradient, p.inputs[i], lanes)
	}
}

func (p *pass) backwardDense(i int, gradient *layer) {
	inputs, errs, inputErrs := p.activations[i], p.errors[i+1], p.errors[i]
	for sample := range chunk {
		for j, err := range errs[sample*gradient.out:][:gradient.out] {
			gradient.biases[j] += err
		}
	}
	multiplyAdd(gradient.weights, matrix{inputs, 1, gradient.in}, errs, gradient.in, chunk, gradient.out)
	clear(inputErrs)
	multiplyAdd(inputErrs, matrix{errs, gradient.out, 1}, p.transposed[i], chunk, gradient.out, gradient.in)
	if i > 0 {
		for j, input := range inputs {
			inputErrs[j] = gate(inputErrs[j], input, nnue.MaxActivation)
		}
	}
}
