package train

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
)

// Walks start from the positions of a game between these plies, which is where proofs are asked for.
const firstAsked, lastAsked = 16, 50

// labelGame walks from some positions of a game. If the walker has a length guide, the walks are for that.
func (w *walker) labelGame(samples []fit.Sample, rules game.Rules) []fit.Sample {
	w.playGame(rules, lastAsked, func(p game.Position, q proved.Question) { samples = w.walkFrom(samples, p, q) })
	return samples
}

// playGame has the guide play up to a ply, and asks about some of the positions.
func (w *walker) playGame(rules game.Rules, lastPly int, ask func(game.Position, proved.Question)) {
	const walkChance, strayChance = 0.12, 0.04
	p, randomPlies := game.Start(rules), 2+w.random.IntN(6)
	for ply := 0; ply <= lastPly; ply++ {
		q := proved.Wins(game.Side(w.random.IntN(2)))
		if exact.Plain(&p, q) {
			break
		}
		if ply >= firstAsked && w.random.Float64() < walkChance {
			ask(p, q)
		}
		prospects, _ := w.prover.Prospects(&p, q, 1)
		_, best := exact.Backup(prospects)
		if best < 0 {
			break
		}
		if ply < randomPlies || w.random.Float64() < strayChance {
			best = w.random.IntN(len(prospects))
		}
		p.Play(prospects[best].Move)
	}
}

func (w *walker) walkFrom(samples []fit.Sample, p game.Position, q proved.Question) []fit.Sample {
	if w.prover.LengthGuide == nil {
		return w.label(samples, p, q)
	}
	// Lengths are mostly asked of a side that is known to win.
	const walks, leastShare = 3, 0.05
	for _, attacker := range [...]game.Side{game.X, game.O} {
		chance := w.prover.Forecast(&p, attacker).Chance
		for range walks {
			if w.random.Float64() < leastShare+chance*chance {
				samples = w.label(samples, p, w.closeLimit(&p, attacker, chance))
			}
		}
	}
	return samples
}

// closeLimit returns a limit near the length of the attacker's win, mostly just
// short of it. The search for a length spends its time there.
func (w *walker) closeLimit(p *game.Position, attacker game.Side, chanceAtAll float64) proved.Question {
	plies, _ := tactics.FewestPlies(p, attacker)
	most, bar := tactics.MostPlies(p), chanceAtAll*math.Pow(w.random.Float64(), 2)
	for plies < most && w.prover.ForecastOf(p, proved.WinsWithin(attacker, plies)).Chance < bar {
		plies += 2
	}
	step := 1
	if tactics.WinsOnOwnMove(p.Rules()) && w.random.IntN(10) > 0 {
		step = 2
	}
	return proved.WinsWithin(attacker, max(min(plies+step*(w.random.IntN(4)-2), most), 0))
}
