package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// calibrationTable compares estimates with the points then scored in self-play. Its last
// column has the factors that fit these games best, as internal/engine/estimate/score.go takes them.
func (m *measurement) calibrationTable(ctx context.Context) error {
	s, err := solver.New(solver.Options{Threads: 1, HashBytes: 128 << 20})
	if err != nil {
		return err
	}
	defer s.Close()
	s.Warm()
	fmt.Println("| shown → scored | games | 50–60% | 60–70% | 70–80% | 80–90% | 90–100% | best factors |\n|---|--:|---|---|---|---|---|---|")
	for _, rules := range m.rulesOr(game.AllRules()) {
		games := make([][]forecast, m.games)
		for i := range games {
			if games[i] = m.selfPlay(ctx, s, rules, i); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		fmt.Printf("| `%v` | %d |", rules, len(games))
		for tenth := 5; tenth < 10; tenth++ {
			mean, margin := band(games, tenth)
			fmt.Printf(" %.1f → %.1f ± %.1f |", 100*mean.shown, 100*mean.scored, 100*margin)
		}
		fmt.Printf(" %v |\n", bestCalibration(rules, slices.Concat(games...)))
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

// bestCalibration returns the factors under which the points scored are likeliest.
func bestCalibration(rules game.Rules, forecasts []forecast) (best estimate.Calibration) {
	const step, mostFactor, mostScore = 5, 500, 12 * estimate.LogitScale
	var won, lost [mostScore + 1]float64
	for _, f := range forecasts {
		score := sort.Search(mostScore, func(s int) bool { return estimate.Score(s).Points(rules) >= f.shown })
		won[score], lost[score] = won[score]+f.scored, lost[score]+1-f.scored
	}
	highest := math.Inf(-1)
	var c estimate.Calibration
	for c.Slight = step; c.Slight <= mostFactor; c.Slight += step {
		// Below half the slight factor, a higher score could show fewer points.
		for c.Clear = (c.Slight/2/step + 1) * step; c.Clear <= mostFactor; c.Clear += step {
			likelihood := 0.0
			for s := range estimate.Score(mostScore + 1) {
				if won[s]+lost[s] > 0 {
					likelihood += won[s]*math.Log(c.Points(s)) + lost[s]*math.Log(c.Points(-s))
				}
			}
			if likelihood > highest {
				best, highest = c, likelihood
			}
		}
	}
	return best
}
