package main

import (
	"math"
	"slices"
	"testing"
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
