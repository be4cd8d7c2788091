package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/tactics"
)

// GuideOutputs returns where the guide network predicts that the side to move
// succeeds, as a logit, and the natural log of the nodes it takes to prove that
// it succeeds, and that it fails. An attacker succeeds by winning, a defender by
// not losing.
func GuideOutputs(attacking bool) (chance, successCost, failureCost int) {
	if attacking {
		return 1, 2, 3
	}
	return 4, 5, 6
}

var (
	Doubt     float32 = 1
	CostPower float32 = 1
)

// guess sets the first proof numbers of a node below the given ply: the cost of
// each proof, scaled up by the odds against its existing.
func (pr *Prover) guess(ply int, n *node) {
	if pr.Guide == nil {
		n.phi = exp(0.1 * float32(tactics.MostPlies(&n.position)))
		n.delta = n.phi
		return
	}
	var out nnue.Output
	pr.Guide.Evaluate(&out, &pr.accumulators[ply], &n.position, n.move.Board())
	chance, success, failure := GuideOutputs(n.position.ToMove() == pr.attacker)
	logit := float32(out[chance]) / nnue.OutputScale
	surprise := softplus(out[chance])
	n.phi = exp(float32(max(out[success], 0))/nnue.OutputScale*CostPower + Doubt*(surprise-logit))
	n.delta = exp(float32(max(out[failure], 0))/nnue.OutputScale*CostPower + Doubt*surprise)
}

// exp is within 6% of eˣ, which is all that a guess needs.
func exp(x float32) float32 {
	const largest = 35 << 23
	return math.Float32frombits(uint32(min(max(int32(x*(1<<23)), 0), largest)/1024*1477 + 127<<23))
}

const softplusSteps = 8

// softplusTail is ln(1+e⁻ˣ) in steps of 1/softplusSteps.
var softplusTail = func() (table [64]float32) {
	for i := range table {
		table[i] = float32(math.Log1p(math.Exp(-(float64(i) + 0.5) / softplusSteps)))
	}
	return table
}()

// softplus is ln(1+eˣ) of a network output.
func softplus(x int32) float32 {
	step := min(uint32(max(x, -x))/(nnue.OutputScale/softplusSteps), uint32(len(softplusTail)-1))
	return float32(max(x, 0))/nnue.OutputScale + softplusTail[step]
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
	if pr.Guide == nil {
		return Forecast{0.5, math.Exp(0.2 * float64(tactics.MostPlies(p)))}
	}
	var accumulator nnue.Accumulator
	var out nnue.Output
	pr.Guide.Refresh(&accumulator, p)
	pr.Guide.Evaluate(&out, &accumulator, p, 0)
	chance, success, failure := GuideOutputs(p.ToMove() == attacker)
	succeeds := 1 / (1 + math.Exp(-float64(out[chance])/nnue.OutputScale))
	nodes := math.Exp((succeeds*float64(out[success]) + (1-succeeds)*float64(out[failure])) / nnue.OutputScale)
	if p.ToMove() != attacker {
		return Forecast{1 - succeeds, nodes}
	}
	return Forecast{succeeds, nodes}
}
