package estimate

import (
	"math"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func TestPointsKeepTheOrderOfScoresAndAddUpToOne(t *testing.T) {
	for _, rules := range game.AllRules() {
		last := 0.0
		for s := -won; s <= won; s++ {
			points := s.Points(rules)
			if points < last || points <= 0 || points >= 1 || math.Abs(points+(-s).Points(rules)-1) > 1e-9 {
				t.Fatalf("%v: a score of %d is worth %v, after %v", rules, s, points, last)
			}
			last = points
		}
	}
}
