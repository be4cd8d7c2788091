package main

import (
	"math"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
)

func TestAForecastAfterAFirstMoveIsTurnedToX(t *testing.T) {
	start := game.Start(game.CodinGame)
	p := start.After(firstMoves[0])
	for scoreOfO, scoredByX := range map[estimate.Score]float64{-100: 1, 100: 0} {
		won := newForecast(&p, scoreOfO.Points(&p))
		won.scored = 1
		f := forX([]forecast{won})[0]
		if math.Abs(f.shown-(-scoreOfO).Points(&p)) > 1e-9 || f.scored != scoredByX || f.ply != 1 {
			t.Errorf("with O at %d, the leader's win is %+v", scoreOfO, f)
		}
	}
}
