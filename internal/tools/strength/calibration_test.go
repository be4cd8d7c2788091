package main

import (
	"math"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
)

func TestABandIsNoSurerForRepeatingAGamesForecast(t *testing.T) {
	for _, repeats := range []int{1, 10} {
		var games [][]forecast
		for i := range 100 {
			games = append(games, append(slices.Repeat([]forecast{{0.75, float64(min(i%4, 1))}}, repeats), forecast{0.55, 0.5}))
		}
		mean, margin := band(games, 7)
		if want := 1.96 * math.Sqrt(0.75*0.25/100); mean != (forecast{0.75, 0.75}) || math.Abs(margin-want) > 1e-9 {
			t.Errorf("with %d repeats: %v ± %v, want a margin of %v", repeats, mean, margin, want)
		}
	}
}

func TestTheFactorsThatMadeThePointsAreFound(t *testing.T) {
	want := estimate.Calibration{Slight: 120, Clear: 245}
	for _, rules := range game.AllRules() {
		var forecasts []forecast
		for score := estimate.Score(10); score < 3*estimate.LogitScale; score += 25 {
			forecasts = append(forecasts, forecast{score.Points(rules), want.Points(score)})
		}
		if got := bestCalibration(rules, forecasts); got != want {
			t.Errorf("%v: got %v, want %v", rules, got, want)
		}
	}
}

func TestTheBestFactorsKeepTheOrderOfScores(t *testing.T) {
	falling := estimate.Calibration{Slight: 400, Clear: 100}
	var forecasts []forecast
	for score := estimate.Score(10); score < estimate.LogitScale; score += 25 {
		forecasts = append(forecasts, forecast{score.Points(game.Original), falling.Points(score)})
	}
	best := bestCalibration(game.Original, forecasts)
	for score := range estimate.Score(2 * estimate.LogitScale) {
		if best.Points(score+1) <= best.Points(score) {
			t.Fatalf("under %v the points fall after a score of %d", best, score)
		}
	}
}
