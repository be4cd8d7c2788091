package fit

import (
	"math"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// chunk is the number of samples that go through the layers together. Their
// rows stay in the cache between the forward and the backward pass.
const chunk = 16

// run is the number of samples in a row that share a symmetry, and whose first layers follow from each other.
const run = 8

// costWeight balances the squared error of a log cost against the cross-entropy of a chance.
const costWeight = 0.1

// drawWeight keeps the chance of a draw from crowding out the score.
const drawWeight = 0.05

// A risk is fitted by quantile regression.
const riskWeight, riskQuantile = 0.08, 0.9

func riskError(predicted, label float32) float32 {
	if predicted < label {
		return -riskWeight * riskQuantile
	}
	return riskWeight * (1 - riskQuantile)
}

// Loss is how badly a model does on some samples.
type Loss struct {
	// Chance is the cross-entropy, less that of the labels themselves.
	Chance float64
	// Cost is the squared error of the log cost.
	Cost float64
}

// pass holds one chunk's way through the network and back.
type pass struct {
	weigh       Weighting
	encoder     *encoder
	model       Model
	gradient    head
	steps       rowSteps
	transposed  [len(widths) - 1][]float32
	changes     [chunk]change
	lanes       [chunk]lanes
	activations [len(widths)][]float32
	errors      [len(widths)][]float32
	// These are scratch, which would otherwise escape to the heap.
	running, otherFactors, step lanes
}

func newPass(model Model, weigh Weighting) *pass {
	p := &pass{weigh: weigh, encoder: newEncoder(), model: model, gradient: emptyHead()}
	for i, width := range widths {
		p.activations[i], p.errors[i] = make([]float32, chunk*width), make([]float32, chunk*width)
	}
	for i, l := range model.head().layers() {
		p.transposed[i] = make([]float32, len(l.weights))
	}
	return p
}

// transpose must follow every change to the model.
func (p *pass) transpose() {
	for i, l := range p.model.head().layers() {
		transposeInto(p.transposed[i], l.weights, l.out)
	}
}

func (p *pass) forward(samples *[chunk]Sample, symmetries [chunk / run]game.Symmetry) {
	p.encoder.encode(&p.changes, samples, symmetries)
	sum := &p.running
	clear(p.activations[0])
	for i, c := range &p.changes {
		if i%run == 0 {
			*sum = lanes{}
		}
		sumRows(sum, p.model, c.added, c.removed)
		clamp(p.lanes[i][:], sum[:], 1)
		addProducts(p.activations[0][i*nnue.Pairs:][:nnue.Pairs], p.lanes[i][:], p.lanes[i][nnue.Pairs:])
	}
	layers := p.model.head().layers()
	for i, l := range layers {
		sums := p.activations[i+1]
		for sample := range chunk {
			copy(sums[sample*l.out:], l.biases)
		}
		multiplyAdd(sums, matrix{p.activations[i], l.in, 1}, l.weights, chunk, l.in, l.out)
		if i < len(layers)-1 {
			clamp(sums, sums, nnue.MaxActivation)
		}
	}
}

func (p *pass) outputs(sample int) []float32 {
	return p.activations[len(widths)-1][sample*nnue.Outputs:]
}

func sigmoid(logit float32) float64 { return 1 / (1 + math.Exp(-float64(logit))) }

// divergence is the cross-entropy of a predicted chance, less that of the label itself.
func divergence(label, predicted float64) float64 {
	surprise := func(label, predicted float64) float64 { return label * math.Log(max(label, 1e-9)/max(predicted, 1e-9)) }
	return surprise(label, predicted) + surprise(1-label, 1-predicted)
}

// addLoss follows forward.
func (p *pass) addLoss(loss *Loss, samples *[chunk]Sample) {
	for i, s := range samples {
		out := p.outputs(i)
		loss.Chance += divergence(float64(s.Chance), sigmoid(out[s.Output]))
		if s.CostOutput != 0 {
			miss := float64(out[s.CostOutput] - s.Cost)
			loss.Cost += miss * miss
		}
	}
}

// backward follows forward. It adds to the head's gradient, and changes the rows.
func (p *pass) backward(samples *[chunk]Sample) {
	last := p.errors[len(widths)-1]
	clear(last)
	for i := range samples {
		s, out, errs := &samples[i], p.outputs(i), last[i*nnue.Outputs:]
		errs[s.Output] = p.weigh(out[s.Output:]) * (float32(sigmoid(out[s.Output])) - s.Chance)
		if s.CostOutput != 0 {
			errs[s.CostOutput] = 2 * costWeight * (out[s.CostOutput] - s.Cost)
		}
		if s.DrawOutput != 0 {
			errs[s.DrawOutput] = drawWeight * (float32(sigmoid(out[s.DrawOutput])) - s.Draw)
		}
		if s.RiskOutput != 0 {
			errs[s.RiskOutput] = riskError(out[s.RiskOutput], s.Risk)
		}
	}
	gradients := p.gradient.layers()
	for i := len(gradients) - 1; i >= 0; i-- {
		p.backwardDense(i, &gradients[i])
	}
	p.backwardRows()
}

// backwardRows gives each change the errors of all later samples in its run, since it holds for them too.
func (p *pass) backwardRows() {
	later, others, step := &p.running, &p.otherFactors, &p.step
	for i := chunk - 1; i >= 0; i-- {
		if i%run == run-1 {
			*later = lanes{}
		}
		clamped, errs := &p.lanes[i], p.errors[0][i*nnue.Pairs:]
		copy(others[:], clamped[nnue.Pairs:])
		copy(others[nnue.Pairs:], clamped[:])
		gate(others[:], clamped[:], 1)
		addProducts(later[:nnue.Pairs], errs, others[:])
		addProducts(later[nnue.Pairs:], errs, others[nnue.Pairs:])
		if i%run == 0 {
			addProducts(p.steps.squares[:], later[:], later[:])
		}
		*step = lanes{}
		addProducts(step[:], later[:], p.steps.ofLane[:])
		addToRows(p.model, p.changes[i].added, p.changes[i].removed, step, &p.steps.ofRow)
		p.steps.count(&p.changes[i], int32(run-i%run))
	}
}

var ones = slices.Repeat([]float32{1}, nnue.Hidden1)

func (p *pass) backwardDense(i int, gradient *layer) {
	inputs, errs, inputErrs := p.activations[i], p.errors[i+1], p.errors[i]
	for sample := range chunk {
		addProducts(gradient.biases, errs[sample*gradient.out:], ones)
	}
	multiplyAdd(gradient.weights, matrix{inputs, 1, gradient.in}, errs, gradient.in, chunk, gradient.out)
	multiply(inputErrs, matrix{errs, gradient.out, 1}, p.transposed[i], chunk, gradient.out, gradient.in)
	if i > 0 {
		gate(inputErrs, inputs, nnue.MaxActivation)
	}
}
