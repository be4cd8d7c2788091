package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// forecast is an estimate for the side that is ahead, and the points that it went on to score.
type forecast struct{ shown, scored float64 }

// calibrationTable compares estimates with the points then scored in self-play. Its last
// column is the factor on the logits that would fit best, which is 1 if they are calibrated.
func (m *measurement) calibrationTable(ctx context.Context) error {
	s, err := solver.New(solver.Options{Threads: 1, HashBytes: 256 << 20})
	if err != nil {
		return err
	}
	defer s.Close()
	s.Warm()
	fmt.Println("| shown → scored | games | 50–60% | 60–70% | 70–80% | 80–90% | 90–100% | best factor |\n|---|--:|---|---|---|---|---|--:|")
	for _, rules := range m.rulesOr(game.AllRules()) {
		games := make([][]forecast, m.games)
		random := rand.New(rand.NewPCG(m.seed, uint64(rules)))
		for i := range games {
			s.Clear()
			if games[i] = selfPlay(ctx, s, rules, m.nodes, random); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		fmt.Printf("| `%v` | %d |", rules, len(games))
		for tenth := 5; tenth < 10; tenth++ {
			mean, margin := band(games, tenth)
			fmt.Printf(" %.0f → %.0f ± %.0f |", 100*mean.shown, 100*mean.scored, 100*margin)
		}
		fmt.Printf(" %.2f |\n", bestFactor(slices.Concat(games...)))
	}
	return nil
}

// band returns the mean of the forecasts in a tenth of the scale, and the 95% margin of its
// miss. A game's positions share its result, so each game counts as one observation.
func band(games [][]forecast, tenth int) (mean forecast, margin float64) {
	misses, counts, total := make([]float64, len(games)), make([]float64, len(games)), 0.0
	for i, forecasts := range games {
		for _, f := range forecasts {
			if int(f.shown*10) == tenth {
				mean = forecast{mean.shown + f.shown, mean.scored + f.scored}
				misses[i], counts[i], total = misses[i]+f.scored-f.shown, counts[i]+1, total+1
			}
		}
	}
	mean = forecast{mean.shown / total, mean.scored / total}
	for i := range games {
		margin = math.Hypot(margin, misses[i]-counts[i]*(mean.scored-mean.shown))
	}
	return mean, 1.96 * margin / total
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

// selfPlay returns the estimates of a game from a random opening, up to where its result
// is proved. It leaves out those that are all but sure.
func selfPlay(ctx context.Context, s *solver.Solver, rules game.Rules, nodes uint64, random *rand.Rand) (forecasts []forecast) {
	const nearlySure = 0.999
	var leaders []game.Side
	var points [2]float64
	p, openingPlies := game.Start(rules), 2+random.IntN(12)
	for ctx.Err() == nil {
		var move game.Move
		if legal := p.Moves(); p.Ply() < openingPlies {
			move = legal[random.IntN(len(legal))]
		} else {
			a := s.BestMove(ctx, p, solver.Request{Limits: solver.Limits{Nodes: nodes}})
			if a.Result().Settled() {
				points[p.ToMove()] = float64(1+min(max(a.Lower, -1), 1)) / 2
				points[p.ToMove().Other()] = 1 - points[p.ToMove()]
				break
			}
			shown, leader := a.Expected, p.ToMove()
			if move = a.Line[0]; shown < 0.5 {
				shown, leader = 1-shown, leader.Other()
			}
			if shown > 0.5 && shown < nearlySure {
				forecasts, leaders = append(forecasts, forecast{shown: shown}), append(leaders, leader)
			}
		}
		p.Play(move)
	}
	for i, leader := range leaders {
		forecasts[i].scored = points[leader]
	}
	return forecasts
}
