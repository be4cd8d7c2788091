package fit

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func TestMessageKernelsMatchPlainCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	fast, thresholds := noise(random, 12*width), vectorsOf(noise(random, 2*width))
	clear(fast[3*width : 5*width])
	plain, messages := slices.Clone(fast), []message{{0, 3, 0}, {1, 3, 1}, {2, 3, 1}, {1, 4, 0}}
	f, p := vectorsOf(fast), vectorsOf(plain)
	hear(f, thresholds, messages)
	hearPlain(p, thresholds, messages)
	hearBack(f, thresholds, messages, f[5:], f[10:])
	hearBackPlain(p, thresholds, messages, p[5:], p[10:])
	add(&f[0], &f[1])
	addPlain(&p[0], &p[1])
	overflow(fast[:width], fast[5*width:], 0.5, 3)
	overflowPlain(plain[:width], plain[5*width:], 0.5, 3)
	activate(fast[10*width:], 0.7, 32)
	activatePlain(plain[10*width:], 0.7, 32)
	requireClose(t, "vectors", fast, plain)
}

// toyForks labels a move by whether it sends the opponent to a board that they can win.
func toyForks(games int) (samples []Fork) {
	random := rand.New(rand.NewPCG(3, 4))
	for range games {
		for _, p := range reference.Game(random, game.Standard) {
			fork, moves := Fork{Sketch: nnue.SketchOf(&p)}, p.Moves()
			for _, move := range moves[:min(len(moves), MovesOfAFork)] {
				labelled := LabelledMove{Move: move, View: nnue.View{nnue.MissOutput: -40}}
				if p.Threats(p.ToMove().Other()).Has(move.Cell()) {
					labelled.Searched[0] = nnue.ViewScale
				}
				fork.Moves[fork.Count], fork.Count = labelled, fork.Count+1
			}
			if fork.Count > 0 {
				samples = append(samples, fork)
			}
		}
	}
	return samples
}

func toyTrainer(model RefinerModel) *RefinerTrainer {
	return NewRefinerTrainer(model, ValueObjective{always(1), func(_, _ float64) float32 { return -0.2 }}, rand.New(rand.NewPCG(5, 6)))
}

func TestARefinersGradientMatchesASmallNudge(t *testing.T) {
	// Rounding would hide a nudge.
	defer func(rounding func([]float32, float32, float32)) { activate = rounding }(activate)
	activate = func(sums []float32, limit, _ float32) { clamp(sums, sums, limit) }
	random := rand.New(rand.NewPCG(7, 8))
	samples, model, gradient := (*[forks]Fork)(toyForks(1)[24:]), NewRefinerModel(random), make(RefinerModel, refinerWeights)
	p := newRefinerPass(model, gradient, ValueObjective{})
	p.transpose()
	total := func() (sum float64) {
		p.forward(samples)
		for i := range p.moves {
			sum += float64(p.outputs[i][scoreCorrection] - p.outputs[i][doubtCorrection])
			p.outputErrs[i][scoreCorrection], p.outputErrs[i][doubtCorrection] = 1, -1
		}
		return sum
	}
	total()
	p.backward()
	// Each part of the model is nudged along its gradient.
	partsOf := func(p refinerParts) [][]float32 {
		parts := [][]float32{p.traits, p.outputs}
		for _, l := range p.layers {
			parts = append(parts, l.thresholds, l.row, l.whole, l.biases)
		}
		return parts
	}
	for i, along := range partsOf(p.gradient) {
		const nudge = 1e-3
		weights, length := partsOf(p.weights)[i], math.Sqrt(float64(dot(along, along)))
		totalAt := func(step float64) float64 {
			defer copy(weights, slices.Clone(weights))
			for j := range weights {
				weights[j] += float32(step/length) * along[j]
			}
			return total()
		}
		if slope := (totalAt(nudge) - totalAt(-nudge)) / (2 * nudge); !(math.Abs(slope/length-1) < 0.1) {
			t.Errorf("part %d: a gradient of length %v, and a slope of %v", i, length, slope)
		}
	}
}

func TestARefinerLearnsAndSurvivesQuantising(t *testing.T) {
	samples, model := toyForks(100), NewRefinerModel(rand.New(rand.NewPCG(9, 10)))
	trainer := toyTrainer(model)
	trainer.Train(samples, 30*refinerBatch, 0.02)
	if left := trainer.Measure(samples); !(left < 0.3) {
		t.Fatalf("%.2f of the loss is left", left)
	}

	weights := model.Quantise()
	if *RefinerModelOf(weights).Quantise() != *weights {
		t.Error("the weights changed on their way to floating point and back")
	}
	batch, p, quantised := (*[forks]Fork)(samples[25:]), trainer.pass, new(refiner.Pass)
	p.forward(batch)
	for i, m := range p.moves {
		position := &p.positions[p.forkOf[i]]
		quantised.Start(weights, position)
		m.View.Describe(quantised.Add(m.Move), position, m.Move)
		got := quantised.Finish(weights)[0]
		for output, value := range [...]int32{scoreCorrection: got.First, doubtCorrection: got.Second} {
			if got, want := float64(value)/refiner.OutputScale, float64(p.outputs[i][output]); math.Abs(got-want) > 0.03 {
				t.Errorf("move %d, output %d: %v quantised, %v before", i, output, got, want)
			}
		}
	}
}

func TestAGuidesRefinerLearnsEachFieldAndSurvivesQuantising(t *testing.T) {
	const middle, step = 5 * nnue.ViewScale, nnue.ViewScale
	samples, model := toyForks(100), NewRefinerModel(rand.New(rand.NewPCG(9, 10)))
	for i := range samples {
		for j := range samples[i].Count {
			m := &samples[i].Moves[j]
			m.View, m.Searched = nnue.View{0, middle, middle}, [...]int16{m.Searched[0], middle - m.Searched[0], middle + step}
		}
	}
	trainer := NewRefinerTrainer(model, GuideObjective{}, rand.New(rand.NewPCG(5, 6)))
	trainer.Train(samples, 30*refinerBatch, 0.02)
	if left := trainer.Measure(samples); !(left < 0.1) {
		t.Fatalf("%.2f of the loss is left", left)
	}

	weights := model.QuantiseSide()
	if RefinerModelOfSide(&weights).QuantiseSide() != weights {
		t.Error("the weights changed on their way to floating point and back")
	}
	batch, p, quantised := (*[forks]Fork)(samples[25:]), trainer.pass, new(nnue.Refinement)
	p.forward(batch)
	for i, m := range p.moves {
		views := []nnue.View{m.View}
		quantised.RefineGuide(&weights, &batch[p.forkOf[i]].Sketch, []game.Move{m.Move}, views)
		for field := range nnue.GuideFields {
			if got, want := float64(views[0][field])/nnue.ViewScale, float64(p.outputs[i][field]); math.Abs(got-want) > 0.03 {
				t.Errorf("move %d, field %d: %v quantised, %v before", i, field, got, want)
			}
		}
	}
}
