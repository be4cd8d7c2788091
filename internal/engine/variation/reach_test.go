package variation_test

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func TestPositionsLeadToTheRestOfTheirGameAndToNoOtherGame(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 3))
	for _, rules := range game.AllRules() {
		played, other := reference.Game(random, rules), reference.Game(random, rules)
		for late := range played {
			var images variation.Images
			images.Add(played[late].Transform(game.Symmetry(late % 8)))
			for early := range played[:late] {
				if !images.MayFollow(&played[early]) {
					t.Fatalf("%s: ply %d does not lead to ply %d", rules, early, late)
				}
				if late < 20 && images.MayPrecede(&played[early]) {
					t.Fatalf("%s: ply %d leads back to ply %d", rules, late, early)
				}
			}
			if !images.MayPrecede(&played[len(played)-1]) || images.MayFollow(&other[20]) {
				t.Fatalf("%s: ply %d is placed in the wrong game", rules, late)
			}
		}
	}
}
