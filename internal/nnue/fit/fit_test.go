package fit

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func noise(random *rand.Rand, count int) Model {
	values := make(Model, count)
	for i := range values {
		values[i] = random.Float32()
	}
	return values
}

func requireClose(t *testing.T, name string, got, want []float32) {
	t.Helper()
	for i := range want {
		if math.Abs(float64(got[i]-want[i])) > 1e-4 {
			t.Fatalf("%s[%d]: %v against %v", name, i, got[i], want[i])
		}
	}
}

func TestKernelsMatchPlainCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	a, b := noise(random, 16*24), noise(random, 24*32)
	for _, view := range []matrix{{a, 24, 1}, {a, 1, 16}} {
		fast := noise(random, 16*32)
		plain := slices.Clone(fast)
		multiplyAdd(fast, view, b, 16, 24, 32)
		multiplyAddPlain(plain, view, b, 16, 24, 32)
		requireClose(t, "product", fast, plain)
	}

	fast, added, removed := noise(random, 8*nnue.Lanes), []uint16{7, 0, 3}, []uint16{2, 3}
	plain := slices.Clone(fast)
	var fastSum, plainSum lanes
	factors := (*[nnue.Inputs]float32)(noise(random, nnue.Inputs))
	for _, removed := range [][]uint16{removed, nil} {
		sumRows(&fastSum, fast, added, removed)
		sumRowsPlain(&plainSum, plain, added, removed)
		addToRows(fast, removed, added, &fastSum, factors)
		addToRowsPlain(plain, removed, added, &plainSum, factors)
	}
	requireClose(t, "rows", fast, plain)

	clamp(fast[128:256], fast, 0.7)
	clampPlain(plain[128:256], plain, 0.7)
	gate(fast[256:384], fast[128:], 0.7)
	gatePlain(plain[256:384], plain[128:], 0.7)
	addProducts(fast[:64], fast[256:], fast[512:])
	addProductsPlain(plain[:64], plain[256:], plain[512:])
	requireClose(t, "activations", fast, plain)
}

// toySamples labels positions by who holds more boards, and by how many are shut.
func toySamples(games int) (samples []Sample, positions []game.Position) {
	random := rand.New(rand.NewPCG(3, 4))
	for range games {
		for _, p := range reference.Game(random, game.Standard) {
			s := NewSample(&p, nil)
			s.Chance = float32(sigmoid(float32(p.Won(p.ToMove()).Count() - p.Won(p.ToMove().Other()).Count())))
			s.CostOutput, s.Cost = 2, float32(p.Shut().Count())
			samples, positions = append(samples, s), append(positions, p)
		}
	}
	return samples, positions
}

func always(weight float32) Weighting { return func([]float32) float32 { return weight } }

func TestGradientMatchesASmallNudge(t *testing.T) {
	samples, _ := toySamples(1)
	batch, model := (*[chunk]Sample)(samples[20:]), NewModel(rand.New(rand.NewPCG(5, 6)))
	p := newPass(slices.Clone(model), always(3))
	p.transpose()
	p.forward(batch, unturned)
	// With steps of one and nothing before them, the rows become their gradient.
	clear(p.model[:rowWeights])
	p.steps.ofRow, p.steps.ofLane = [nnue.Inputs]float32(slices.Repeat(ones[:1], nnue.Inputs)), lanes(slices.Repeat(ones[:1], nnue.Lanes))
	p.backward(batch)
	gradient := slices.Concat(p.model[:rowWeights], Model(p.gradient))
	p.model = model
	lossAt := func(i int, nudge float32) float64 {
		model[i] += nudge
		defer func() { model[i] -= nudge }()
		var loss Loss
		p.forward(batch, unturned)
		p.addLoss(&loss, batch)
		return 3*loss.Chance + costWeight*loss.Cost
	}
	for _, i := range []int{nnue.RulesInput(game.Standard)*nnue.Lanes + 3, int(p.changes[0].added[0])*nnue.Lanes + 70, int(p.changes[3].removed[0])*nnue.Lanes + 9, rowWeights + 40, len(model) - 8, len(model) - 6} {
		const nudge = 1e-3
		slope := (lossAt(i, nudge) - lossAt(i, -nudge)) / (2 * nudge)
		if math.Abs(slope-float64(gradient[i])) > 0.01+0.05*math.Abs(slope) {
			t.Errorf("weight %d: gradient %v, slope %v", i, gradient[i], slope)
		}
	}
}

func TestARiskIsLearntAsAQuantile(t *testing.T) {
	const output = 3
	oneGame, _ := toySamples(1)
	samples, random := slices.Repeat(oneGame, 200), rand.New(rand.NewPCG(9, 10))
	for i := range samples {
		samples[i].CostOutput, samples[i].RiskOutput, samples[i].Risk = 0, output, random.Float32()
	}
	trainer := NewTrainer(NewModel(random), always(0), random)
	trainer.Train(samples, 80*batchSize, 0.01)
	trainer.pass.forward((*[chunk]Sample)(samples[30:]), unturned)
	var mean float32
	for i := range chunk {
		mean += trainer.pass.outputs(i)[output] / chunk
	}
	if mean < riskQuantile-0.1 || mean > riskQuantile+0.1 {
		t.Errorf("risks that are even from 0 to 1 are learnt as %v", mean)
	}
}

func TestTrainingLearnsAndSurvivesQuantising(t *testing.T) {
	samples, positions := toySamples(200)
	random := rand.New(rand.NewPCG(7, 8))
	model := NewModel(random)
	trainer := NewTrainer(model, always(1), random)
	before := trainer.Measure(samples)
	trainer.Train(samples, 50*batchSize, 0.02)
	if after := trainer.Measure(samples); after.Chance > before.Chance/2 || after.Cost > before.Cost/2 {
		t.Fatalf("loss went from %+v to %+v", before, after)
	}

	file, _ := model.Quantise().Encode()
	network, err := nnue.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	defer network.Close()
	p := newPass(model, nil)
	p.forward((*[chunk]Sample)(samples[30:]), unturned)
	for i := range chunk {
		var accumulator nnue.Accumulator
		var batch [1]nnue.Evaluation
		network.Evaluate(&batch, &accumulator, &positions[30+i], nil)
		if got, want := float64(batch[0].Output[0])/nnue.OutputScale, float64(p.outputs(i)[0]); math.Abs(got-want) > 0.05 {
			t.Errorf("position %d: %v quantised, %v before", i, got, want)
		}
	}
}
