package train

import (
	"math"
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/fit"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// collector labels the inner nodes of proofs with their result and their cost.
// It listens in as the prover's archive.
type collector struct {
	prover  *exact.Prover
	random  *rand.Rand
	samples []fit.Sample
}

// labelProofs solves positions from self-play until it has so many samples. In
// each game it takes those that look affordable.
func labelProofs(pl *player, table *tt.Table, guide *nnue.Network, family Family, count int, nodes uint64) []fit.Sample {
	const nodesPerMove = 100
	c := &collector{prover: exact.New(table, pl.meter), random: pl.random}
	c.prover.Guide, c.prover.Archive = guide, c
	table.Grow(2 * nodes)
	for len(c.samples) < count {
		turns, _ := pl.play(family.pick(pl.random), nodesPerMove)
		affordable := float64(nodes) / 4 * math.Pow(0.02, pl.random.Float64())
		table.Age()
		for _, t := range turns {
			// Random moves lead to the positions that no proof would choose to enter.
			p, attacker := t.position, game.Side(pl.random.IntN(2))
			if moves := p.Moves(); pl.random.IntN(2) == 0 {
				p.Play(moves[pl.random.IntN(len(moves))])
			}
			if c.prover.Forecast(&p, attacker).Nodes <= affordable {
				pl.meter.Start(effort.UpTo(nodes))
				c.prover.Prove(&p, attacker)
			}
		}
	}
	return c.samples
}

func (c *collector) Recall(*game.Position, game.Side) exact.Span { return exact.Open() }

// Keep takes large nodes always and small ones seldom, as there are so many. It
// goes by the forecast, since choosing by the outcome would bias the labels.
func (c *collector) Keep(p *game.Position, attacker game.Side, span exact.Span, nodes uint64) {
	const alwaysFrom, tiny, tinyShare = 200, 8, 1.0 / 16
	draw := c.random.Float64()
	if nodes < tiny && draw > tinyShare || draw > c.prover.Forecast(p, attacker).Nodes/alwaysFrom {
		return
	}
	attacking := p.ToMove() == attacker
	chance, successCost, failureCost := exact.GuideOutputs(attacking)
	sample := fit.NewSample(p)
	sample.Output, sample.CostOutput, sample.Cost = uint8(chance), uint8(failureCost), float32(math.Log(float64(nodes)))
	if span.Wins() == attacking {
		sample.Chance, sample.CostOutput = 1, uint8(successCost)
	}
	c.samples = append(c.samples, sample)
}
