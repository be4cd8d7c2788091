package train

import (
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// player plays both sides of games with the selective search.
type player struct {
	searcher *estimate.Searcher
	meter    *effort.Meter
	random   *rand.Rand
}

func newPlayer(table *tt.Table, network *nnue.Network, random *rand.Rand) *player {
	meter := new(effort.Meter)
	searcher := estimate.New(table, meter)
	searcher.Network = network
	return &player{searcher, meter, random}
}

// search starts no new depth once it has used half its nodes, so it uses about that many.
func (pl *player) search(p *game.Position, nodes uint64) estimate.Result {
	pl.meter.Start(effort.UpTo(3 * nodes))
	return pl.searcher.Deepen(p, game.MaxPlies, func(r estimate.Result) bool {
		return !r.Score.SeenToEnd() && 3*pl.meter.Nodes() < 2*nodes
	})
}

// turn is one position of a game, and what the search made of it.
type turn struct {
	position game.Position
	expected float64
	// strayed is set where the move played was not the search's.
	strayed bool
}

// play returns the turns of one game, and its last position. Some moves are
// random, most of them early, since searches meet far more than good play.
func (pl *player) play(rules game.Rules, nodes uint64) ([]turn, game.Position) {
	randomPlies, strayChance := 1+pl.random.IntN(8), 0.12*pl.random.Float64()
	if pl.random.IntN(6) == 0 {
		randomPlies += pl.random.IntN(32)
	}
	var turns []turn
	p := game.Start(rules)
	for ply := 0; p.Status() == game.Ongoing; ply++ {
		moves := p.Moves()
		move := moves[pl.random.IntN(len(moves))]
		if ply >= randomPlies-1 {
			result := pl.search(&p, nodes)
			if ply >= randomPlies && pl.random.Float64() >= strayChance {
				move = result.Line[0]
			}
			turns = append(turns, turn{p, result.Score.Expected(), move != result.Line[0]})
		}
		p.Play(move)
	}
	return turns, p
}

// pointsFor returns what a finished game is worth to the side.
func pointsFor(side game.Side, status game.Status) float64 {
	switch status {
	case game.WonBy(side):
		return 1
	case game.Drawn:
		return 0.5
	default:
		return 0
	}
}

// labelGames plays until it has so many samples. A label mixes the search's
// estimate with the label of the next position, as TD(λ) does, so it reaches
// further than the search and is less noisy than the game's result.
func (pl *player) labelGames(family Family, count int, nodes uint64) []fit.Sample {
	const lambda = 0.7
	samples := make([]fit.Sample, 0, count+game.MaxPlies)
	for len(samples) < count {
		turns, end := pl.play(pick(pl.random, family.ValueMix), nodes)
		label := pointsFor(end.ToMove(), end.Status())
		for i := len(turns) - 1; i >= 0; i-- {
			t := &turns[i]
			if label = lambda*(1-label) + (1-lambda)*t.expected; t.strayed {
				label = t.expected
			}
			sample := fit.NewSample(&t.position, nil)
			sample.Chance = float32(label)
			samples = append(samples, sample)
		}
	}
	return samples
}
