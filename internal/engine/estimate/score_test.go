package estimate

import (
	"math"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func TestPointsKeepTheOrderOfScoresAndAddUpToOne(t *testing.T) {
	for rules, c := range calibrations {
		for _, ply := range []int{0, latePly / 2, game.MaxPlies} {
			last := 0.0
			for s := -won; s <= won; s++ {
				points := c.Points(s, ply)
				if points < last || points <= 0 || points >= 1 || math.Abs(points+c.Points(-s, ply)-1) > 1e-9 {
					t.Fatalf("%v, ply %d: a score of %d is worth %v, after %v", game.Rules(rules), ply, s, points, last)
				}
				last = points
			}
		}
	}
}

func TestALeadIsWorthLessTheLaterItComes(t *testing.T) {
	c := Calibration{Slight: 100, Clear: 400, Late: 50}
	for ply, logit := range map[int]float64{0: 4, latePly / 2: 3, latePly: 2, game.MaxPlies: 2} {
		if got, want := c.Points(LogitScale, ply), logistic(logit); math.Abs(got-want) > 1e-9 {
			t.Errorf("at ply %d a logit is worth %v, want %v", ply, got, want)
		}
	}
}
