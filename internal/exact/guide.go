package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/tactics"
)

var (
	Doubt     float32 = 1
	CostPower float32 = 1
)

// outlook asks the guide about a child of the node at the given ply.
func (pr *Prover) outlook(ply int, n *node) Outlook {
	if pr.Guide == nil {
		return unguided(&n.position)
	}
	var out nnue.Output
	pr.Guide.Evaluate(&out, &pr.accumulators[ply], &n.position, n.move.Board())
	return outlookOf(&out, pr.attacking(n))
}

func unguided(p *game.Position) Outlook {
	size := 0.1 * float32(tactics.MostPlies(p))
	return Outlook{Success: size, Failure: size}
}

// guess sets a node's first proof numbers: the size of each proof, scaled up by
// the odds against its existing.
func (pr *Prover) guess(ply int, n *node) {
	o := pr.outlook(ply, n)
	surprise := softplus(o.Logit)
	n.phi = exp(o.Success*CostPower + Doubt*(surprise-o.Logit))
	n.delta = exp(o.Failure*CostPower + Doubt*surprise)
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
	root := pr.setRoot(p, attacker, Open())
	o := pr.outlook(0, root)
	succeeds := 1 / (1 + math.Exp(-float64(o.Logit)))
	nodes := math.Exp(succeeds*float64(o.Success) + (1-succeeds)*float64(o.Failure))
	if p.ToMove() != attacker {
		return Forecast{1 - succeeds, nodes}
	}
	return Forecast{succeeds, nodes}
}
