package train

import (
	"math"
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// player plays both sides of games with the selective search, and labels them.
type player struct {
	searcher *estimate.Searcher
	prover   *exact.Prover
	table    *tt.Table
	meter    *effort.Meter
	recipe   Generation
	random   *rand.Rand
}

func newPlayer(table *tt.Table, network *nnue.Network, g Generation, random *rand.Rand) *player {
	meter := new(effort.Meter)
	searcher := estimate.New(table, estimate.SmallMemo(), meter)
	searcher.Network = network
	return &player{searcher, exact.New(table, meter), table, meter, g, random}
}

// search starts no new depth once it has used two thirds of its nodes, so it uses about all.
func (pl *player) search(p *game.Position) estimate.Result {
	pl.meter.Start(effort.UpTo(3 * pl.recipe.Nodes))
	return pl.searcher.Deepen(p, game.MaxPlies, func(r estimate.Result) bool {
		return !r.Score.SeenToEnd() && 3*pl.meter.Nodes() < 2*pl.recipe.Nodes
	})
}

// turn is one position of a game, and what the evaluation and the search made of it.
type turn struct {
	position         game.Position
	static, searched estimate.Score
	best             game.Move
	// strayed is set where the move played was not the best.
	strayed bool
}

// startGame says how many of the first moves are random, and how often a later one is not
// the best. Searches meet far more than good play.
func (pl *player) startGame() (randomPlies int, strayChance float64) {
	randomPlies, strayChance = 1+pl.random.IntN(8), 0.3*pl.random.Float64()
	if pl.random.IntN(6) == 0 {
		randomPlies += pl.random.IntN(32)
	}
	pl.table.Age()
	return randomPlies, strayChance
}

// play returns the turns of one game, up to where static tests settle it.
func (pl *player) play(rules game.Rules) []turn {
	randomPlies, strayChance := pl.startGame()
	var turns []turn
	for p, ply := game.Start(rules), 0; ; ply++ {
		static, over := pl.searcher.Static(&p)
		if over {
			return turns
		}
		moves := p.Moves()
		move := pick(pl.random, moves)
		if ply >= randomPlies-1 {
			result := pl.search(&p)
			switch {
			case ply < randomPlies:
			case pl.random.Float64() < strayChance:
				move = pl.likelier(&p, move, pick(pl.random, moves))
			default:
				move = result.Line[0]
			}
			turns = append(turns, turn{p, static, result.Score, result.Line[0], move != result.Line[0]})
		}
		p.Play(move)
	}
}

// likelier returns the move that looks better. Searches spend their time on such moves, and not on blunders.
func (pl *player) likelier(p *game.Position, a, b game.Move) game.Move {
	if scores := pl.searcher.Glance(p, []game.Move{a, b}); scores[1] > scores[0] {
		return b
	}
	return a
}

// prove returns the points that the side to move gets with perfect play, if a short proof shows them.
// The embedded guide steers it, which changes only how soon it ends.
func (pl *player) prove(p *game.Position) (points float64, ok bool) {
	pl.prover.Guide = nnue.Guide(p.Rules())
	pl.meter.Start(effort.UpTo(pl.recipe.ProofNodes))
	known := pl.prover.Prove(p, p.ToMove()).Bounds
	if known.Upper <= 0 && known.Result() != proved.Loss {
		known = known.Merge(pl.prover.Prove(p, p.ToMove().Other()).Bounds)
	}
	points, ok = map[proved.Result]float64{proved.Win: 1, proved.Draw: 0.5, proved.Loss: 0}[known.Result()]
	return points, ok
}

func (pl *player) labelGames(mix []game.Rules, count int) []fit.Sample {
	samples := make([]fit.Sample, 0, count+game.MaxPlies)
	for len(samples) < count {
		samples = pl.label(samples, pl.play(pick(pl.random, mix)))
	}
	return samples
}

// label works back from the end of a game, with proofs until one takes too long. From
// there on a label mixes the search's estimate with the label of the next position, as
// TD(λ) does, so it reaches further than the search and is less noisy than the game's result.
func (pl *player) label(samples []fit.Sample, turns []turn) []fit.Sample {
	label, draw, proving := 0.0, 0.0, pl.recipe.ProofNodes > 0
	for i := len(turns) - 1; i >= 0; i-- {
		t := &turns[i]
		label = pl.recipe.Lambda*(1-label) + (1-pl.recipe.Lambda)*t.searched.Expected()
		if t.strayed || t.searched.SeenToEnd() || i == len(turns)-1 {
			label, draw = t.searched.Expected(), pl.drawAfter(t)
		}
		if proving && !t.searched.SeenToEnd() {
			var points float64
			if points, proving = pl.prove(&t.position); proving {
				label, draw = points, 1-math.Abs(2*points-1)
			}
		}
		sample := fit.NewSample(&t.position, nil)
		sample.Chance = float32(label)
		sample.CostOutput, sample.RiskOutput = nnue.MissOutput, nnue.DoubtOutput
		sample.Cost, sample.Risk = missLabels(t.static.Expected(), label)
		sample.DrawOutput, sample.Draw = nnue.DrawOutput, float32(draw)
		samples = append(samples, sample)
		draw = drawLambda*draw + (1-drawLambda)*pl.searcher.DrawChance(&t.position)
	}
	return samples
}

// drawLambda is high, since no search looks ahead for the chance of a draw.
const drawLambda = 0.8

// drawAfter returns the chance of a draw after the search's move.
func (pl *player) drawAfter(t *turn) float64 {
	next := t.position.After(t.best)
	switch score, over := pl.searcher.Static(&next); {
	case t.searched.SeenToEnd() || score.SeenToEnd():
		return 0
	case over:
		return 1
	}
	return pl.searcher.DrawChance(&next)
}
