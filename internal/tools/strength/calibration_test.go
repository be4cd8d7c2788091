package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func TestABandIsNoSurerForRepeatingAGamesForecast(t *testing.T) {
	for _, repeats := range []int{1, 10} {
		var games [][]forecast
		for i := range 100 {
			games = append(games, append(slices.Repeat([]forecast{{shown: 0.75, scored: float64(min(i%4, 1))}}, repeats), forecast{shown: 0.55, scored: 0.5}))
		}
		shown, scored, margin := band(games, func(f forecast) bool { return f.shown > 0.7 })
		if want := 1.96 * math.Sqrt(0.75*0.25/100); shown != 0.75 || scored != 0.75 || math.Abs(margin-want) > 1e-9 {
			t.Errorf("with %d repeats: %v → %v ± %v, want a margin of %v", repeats, shown, scored, margin, want)
		}
	}
}

// forecastsOf returns forecasts from the start and the middle of a game, which score just what the truth gives them.
func forecastsOf(truth estimate.Calibration, rules game.Rules, mostScore estimate.Score) (forecasts []forecast) {
	positions := reference.Game(rand.New(rand.NewPCG(1, 2)), rules)
	for _, p := range []game.Position{positions[0], positions[30]} {
		for score := estimate.Score(10); score < mostScore; score += 25 {
			f := newForecast(&p, score.Points(&p))
			f.scored = truth.Points(score, p.Ply())
			forecasts = append(forecasts, f)
		}
	}
	return forecasts
}

func TestTheCalibrationThatMadeThePointsIsFound(t *testing.T) {
	for i, rules := range game.AllRules() {
		want := estimate.Calibration{Slight: 20 + 100*i, Clear: 345, Late: 100 - 20*i}
		if got := bestCalibration(forecastsOf(want, rules, 3*estimate.LogitScale)); got != want {
			t.Errorf("%v: got %v, want %v", rules, got, want)
		}
	}
}

func TestTheBestCalibrationKeepsTheOrderOfScores(t *testing.T) {
	for _, falling := range []estimate.Calibration{{Slight: 400, Clear: 100, Late: 100}, {Slight: -50, Clear: 200, Late: 100}} {
		best := bestCalibration(forecastsOf(falling, game.Original, estimate.LogitScale))
		for score := range estimate.Score(2 * estimate.LogitScale) {
			if best.Points(score+1, 0) <= best.Points(score, 0) {
				t.Fatalf("under %v the points fall after a score of %d", best, score)
			}
		}
	}
}
