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

	fast, inputs := noise(random, 8*nnue.Lanes), []uint16{7, 0, 3}
	plain := slices.Clone(fast)
	var fastSum, plainSum [nnue.Lanes]float32
	sumRows(&fastSum, fast, inputs)
	sumRowsPlain(&plainSum, plain, inputs)
	addToRows(fast, inputs, &fastSum)
	addToRowsPlain(plain, inputs, &plainSum)
	requireClose(t, "rows", fast, plain)

	step := &adamStep{1e-12, 0.1, 0.01, 0.02, 0.99, 1e-4}
	descend(fast[:256], fast[256:], fast[512:], fast[768:], step)
	descendPlain(plain[:256], plain[256:], plain[512:], plain[768:], step)
	requireClose(t, "descent", fast, plain)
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

func TestGradientMatchesASmallNudge(t *testing.T) {
	samples, _ := toySamples(1)
	batch, model := (*[chunk]Sample)(samples[20:]), NewModel(rand.New(rand.NewPCG(5, 6)))
	p := newPass(model)
	p.transpose()
	p.forward(batch, 0)
	p.backward(batch)
	lossAt := func(i int, nudge float32) float64 {
		model[i] += nudge
		defer func() { model[i] -= nudge }()
		var loss Loss
		p.forward(batch, 0)
		p.addLoss(&loss, batch)
		return loss.Chance + costWeight*loss.Cost
	}
	for _, i := range []int{nnue.RulesInput(game.Standard)*nnue.Lanes + 3, int(p.inputs[0][0])*nnue.Lanes + 70, rowWeights + 40, len(model) - 8, len(model) - 6} {
		const nudge = 1e-3
		slope := (lossAt(i, nudge) - lossAt(i, -nudge)) / (2 * nudge)
		if math.Abs(slope-float64(p.gradient[i])) > 0.01+0.05*math.Abs(slope) {
			t.Errorf("weight %d: gradient %v, slope %v", i, p.gradient[i], slope)
		}
	}
}

func TestTrainingLearnsAndSurvivesQuantising(t *testing.T) {
	samples, positions := toySamples(200)
	random := rand.New(rand.NewPCG(7, 8))
	model := NewModel(random)
	trainer := NewTrainer(model, random)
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
	p := newPass(model)
	p.forward((*[chunk]Sample)(samples[30:]), 0)
	for i := range chunk {
		var accumulator nnue.Accumulator
		var batch [1]nnue.Evaluation
		network.Refresh(&accumulator, &positions[30+i])
		network.Prepare(&batch[0], &accumulator, &positions[30+i], 0, nil)
		network.Run(batch[:], &accumulator, positions[30+i].ToMove())
		if got, want := float64(batch[0].Output[0])/nnue.OutputScale, float64(p.outputs(i)[0]); math.Abs(got-want) > 0.05 {
			t.Errorf("position %d: %v quantised, %v before", i, got, want)
		}
	}
}
