package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
)

// calibrationTable compares estimates with the points then scored in self-play. Its last
// column has the calibration that fits these games best, as internal/engine/estimate/score.go takes it.
func (m *measurement) calibrationTable(ctx context.Context) error {
	const nearlySure = 0.999
	s, err := newSelfPlayer()
	if err != nil {
		return err
	}
	defer s.Close()
	fmt.Println("| shown → scored | games | 50–60% | 60–70% | 70–80% | 80–90% | 90–100% | 60–90% before ply 16 | 60–90% later | best fit |\n|---|--:|---|---|---|---|---|---|---|---|")
	for _, rules := range m.rulesOr(game.AllRules()) {
		games := make([][]forecast, m.games)
		for i := range games {
			opening := openingWithLead(ctx, s, rules, rand.New(rand.NewPCG(m.seed, uint64(i)<<8|uint64(rules))))
			games[i] = slices.DeleteFunc(m.selfPlay(ctx, s, opening), func(f forecast) bool { return f.shown == 0.5 || f.shown >= nearlySure })
			if ctx.Err() != nil {
				return ctx.Err()
			}
		}
		fmt.Printf("| `%v` | %d |%s %v |\n", rules, len(games), calibrationCells(games), bestCalibration(slices.Concat(games...)))
	}
	return nil
}

// calibrationCells has a cell for each tenth of the scale, and one each for the leads of the opening and of later plies.
func calibrationCells(games [][]forecast) (cells string) {
	const openingPlies = 16
	leads := func(f forecast) bool { return f.shown >= 0.6 && f.shown < 0.9 }
	for tenth := 5; tenth < 10; tenth++ {
		cells += cell(games, func(f forecast) bool { return int(f.shown*10) == tenth })
	}
	cells += cell(games, func(f forecast) bool { return leads(f) && f.ply < openingPlies })
	cells += cell(games, func(f forecast) bool { return leads(f) && f.ply >= openingPlies })
	return cells
}

func cell(games [][]forecast, within func(forecast) bool) string {
	shown, scored, margin := band(games, within)
	return fmt.Sprintf(" %.1f → %.1f ± %.1f |", 100*shown, 100*scored, 100*margin)
}

// band returns the means of some forecasts, and the 95% margin of their miss. A game's
// positions share its result, so each game counts as one observation.
func band(games [][]forecast, within func(forecast) bool) (shown, scored, margin float64) {
	misses, counts, total := make([]float64, len(games)), make([]float64, len(games)), 0.0
	for i, forecasts := range games {
		for _, f := range forecasts {
			if within(f) {
				shown, scored = shown+f.shown, scored+f.scored
				misses[i], counts[i], total = misses[i]+f.scored-f.shown, counts[i]+1, total+1
			}
		}
	}
	shown, scored = shown/total, scored/total
	for i := range games {
		margin = math.Hypot(margin, misses[i]-counts[i]*(scored-shown))
	}
	return shown, scored, 1.96 * margin / total
}

// calibrationStep is as fine as thousands of games can tell.
const calibrationStep = 5

// bestCalibration returns the one under which the points scored are likeliest.
func bestCalibration(forecasts []forecast) (best estimate.Calibration) {
	highest, c := math.Inf(-1), estimate.Calibration{Slight: 100, Clear: 100}
	for c.Late = 100; c.Late > 0; c.Late -= calibrationStep {
		var likelihood float64
		if c, likelihood = climb(c, forecasts); likelihood > highest {
			best, highest = c, likelihood
		}
	}
	return best
}

// climb moves the slight and the clear factor to their best, and returns its log-likelihood too. The likelihood has one peak over those two.
func climb(c estimate.Calibration, forecasts []forecast) (estimate.Calibration, float64) {
	const mostFactor = 1000
	steps, highest := [...]int{-calibrationStep, 0, calibrationStep}, logLikelihood(c, forecasts)
	for from := (estimate.Calibration{}); from != c; {
		from = c
		for _, toSlight := range steps {
			for _, toClear := range steps {
				next := estimate.Calibration{Slight: from.Slight + toSlight, Clear: from.Clear + toClear, Late: from.Late}
				// Outside the first two limits, a higher score could show fewer points.
				if next.Slight <= 0 || 2*next.Clear <= next.Slight || max(next.Slight, next.Clear) > mostFactor {
					continue
				}
				if likelihood := logLikelihood(next, forecasts); likelihood > highest {
					c, highest = next, likelihood
				}
			}
		}
	}
	return c, highest
}

func logLikelihood(c estimate.Calibration, forecasts []forecast) (sum float64) {
	for _, f := range forecasts {
		points := c.Points(f.score, f.ply)
		sum += f.scored*math.Log(points) + (1-f.scored)*math.Log1p(-points)
	}
	return sum
}
