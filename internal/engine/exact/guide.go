package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// consult asks the guide about children of the node at the given ply, or about
// the root. The slice is good until the next call.
func (pr *Prover) consult(ply int, nodes []node) []Prediction {
	predictions := pr.predictions[:len(nodes)]
	if pr.Guide == nil || len(nodes) == 0 {
		for i := range nodes {
			size := 0.1 * float32(tactics.MostPlies(&nodes[i].position))
			predictions[i] = Prediction{Success: size, Failure: size}
		}
		return predictions
	}
	batch, accumulator := pr.batch[:len(nodes)], &pr.accumulators[ply]
	for i := range batch {
		pr.Guide.Prepare(&batch[i], accumulator, &nodes[i].position, nodes[i].move.Board())
	}
	pr.Guide.Run(batch, accumulator, nodes[0].position.ToMove())
	logit, success, failure := GuideOutputs(pr.attacking(&nodes[0]))
	for i := range batch {
		out := &batch[i].Output
		predictions[i] = Prediction{float32(out[logit]) / nnue.OutputScale, float32(max(out[success], 0)) / nnue.OutputScale, float32(max(out[failure], 0)) / nnue.OutputScale}
	}
	return predictions
}

// guess sets the first proof numbers of children: the size of each proof, scaled
// up by the odds against its existing.
func (pr *Prover) guess(ply int, children []node) {
	// These powers gave the fewest nodes on positions from self-play. The guide
	// counts a tree, and open boards let many more of its branches transpose.
	sizePower, oddsPower := float32(0.85), float32(0.4)
	if !pr.nodes[0].position.Rules().ShutsWonBoards() {
		sizePower, oddsPower = 0.7, 0.45
	}
	for i, o := range pr.consult(ply, children) {
		surprise := softplus(o.Logit)
		children[i].phi = exp(sizePower*o.Success + oddsPower*(surprise-o.Logit))
		children[i].delta = exp(sizePower*o.Failure + oddsPower*surprise)
	}
}

// exp is within 4% of eˣ for x from 0 to 35, and flat beyond. A guess needs no more.
func exp(x float32) float32 {
	const unit, bias = 1 << 23, 127<<23 - 360_000
	return math.Float32frombits(uint32(min(max(int64(x*(unit*math.Log2E)), 0), 50*unit) + bias))
}

const softplusSteps = 16

// softplusTable is ln(1+eˣ)−max(x, 0) at the middle of each step of |x|.
var softplusTable = func() (table [128]float32) {
	for i := range table {
		table[i] = float32(math.Log1p(math.Exp(-(float64(i) + 0.5) / softplusSteps)))
	}
	return table
}()

// softplus is ln(1+eˣ).
func softplus(x float32) float32 {
	size := math.Float32frombits(math.Float32bits(x) &^ (1 << 31))
	return (x+size)/2 + softplusTable[min(uint(int(size*softplusSteps)), uint(len(softplusTable)-1))]
}

// Forecast is the guide's opinion of a proof that has not been tried.
type Forecast struct {
	// Chance is that the attacker can force a win.
	Chance float64
	// Nodes is the likely cost of finding out.
	Nodes float64
}

// Forecast guesses the outcome and the cost of Prove.
func (pr *Prover) Forecast(p *game.Position, attacker game.Side) Forecast {
	pr.setRoot(p, attacker, proved.Open())
	o := pr.consult(0, pr.nodes[:1])[0]
	succeeds := 1 / (1 + math.Exp(-float64(o.Logit)))
	nodes := math.Exp(succeeds*float64(o.Success) + (1-succeeds)*float64(o.Failure))
	if p.ToMove() != attacker {
		return Forecast{1 - succeeds, nodes}
	}
	return Forecast{succeeds, nodes}
}
