package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// forecast is an estimate for the side that is ahead, and the points that it went on to score.
type forecast struct{ shown, scored float64 }

// calibrationTable compares estimates with the points then scored in self-play. Its last
// column is the factor on the logits that would fit best, which is 1 if they are calibrated.
func (m *measurement) calibrationTable(ctx context.Context) error {
	s, err := solver.New(solver.Options{Threads: 1, HashBytes: 64 << 20})
	if err != nil {
		return err
	}
	defer s.Close()
	fmt.Println("| shown → scored | 50–60% | 60–70% | 70–80% | 80–90% | 90–100% | best factor |\n|---|---|---|---|---|---|--:|")
	for _, rules := range game.AllRules() {
		var forecasts []forecast
		random := rand.New(rand.NewPCG(m.seed, uint64(rules)))
		for range m.games {
			_, more := selfPlay(ctx, s, rules, m.nodes, random)
			if forecasts = append(forecasts, more...); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		fmt.Printf("| `%v` |%s %.2f |\n", rules, bands(forecasts), bestFactor(forecasts))
	}
	return nil
}

func bands(forecasts []forecast) (cells string) {
	var sums [5]forecast
	var counts [len(sums)]float64
	for _, f := range forecasts {
		band := min(int(f.shown*10)-5, len(sums)-1)
		sums[band], counts[band] = forecast{sums[band].shown + f.shown, sums[band].scored + f.scored}, counts[band]+1
	}
	for band, sum := range sums {
		cells += fmt.Sprintf(" %.0f → %.0f |", 100*sum.shown/counts[band], 100*sum.scored/counts[band])
	}
	return cells
}

// bestFactor is a logistic regression, by bisection on the slope of the likelihood.
func bestFactor(forecasts []forecast) float64 {
	low, high := 0.0, 4.0
	for high-low > 0.001 {
		factor, slope := (low+high)/2, 0.0
		for _, f := range forecasts {
			logit := math.Log(f.shown / (1 - f.shown))
			slope += logit * (f.scored - 1/(1+math.Exp(-factor*logit)))
		}
		if slope > 0 {
			low = factor
		} else {
			high = factor
		}
	}
	return low
}

// selfPlay returns the moves of a game from a random opening, and its estimates. It leaves out
// those that proofs have settled, or nearly.
func selfPlay(ctx context.Context, s *solver.Solver, rules game.Rules, nodes uint64, random *rand.Rand) (moves []game.Move, forecasts []forecast) {
	const nearlySure = 0.999
	var leaders []game.Side
	p, openingPlies := game.Start(rules), 2+random.IntN(12)
	for p.Status() == game.Ongoing {
		legal := p.Moves()
		move := legal[random.IntN(len(legal))]
		if len(moves) >= openingPlies {
			a := s.BestMove(ctx, p, solver.Request{Limits: solver.Limits{Nodes: nodes}})
			move = a.Line[0]
			shown, leader := a.Expected, p.ToMove()
			if shown < 0.5 {
				shown, leader = 1-shown, leader.Other()
			}
			if shown > 0.5 && shown < nearlySure {
				forecasts, leaders = append(forecasts, forecast{shown: shown}), append(leaders, leader)
			}
		}
		moves = append(moves, move)
		p.Play(move)
	}
	for i, leader := range leaders {
		forecasts[i].scored = map[game.Status]float64{game.WonBy(leader): 1, game.Drawn: 0.5}[p.Status()]
	}
	return moves, forecasts
}
