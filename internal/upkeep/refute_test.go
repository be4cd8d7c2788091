package upkeep

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestRefutesJustWhatMinimaxDoes(t *testing.T) {
	random, engine := rand.New(rand.NewPCG(12, 3)), solvertest.New(t, solver.Options{Threads: 1, HashBytes: 1 << 20})
	for _, rules := range game.AllRules() {
		for range 20 {
			p, minimax := reference.Endgame(random, rules, 9), reference.Minimax{}
			value := solver.Score(minimax.Value(p))
			scores := []solver.Score{-100, -99, solver.LossIn(game.MaxPlies), 0, solver.WinIn(game.MaxPlies), 100, value - 2, value - 1, value, value + 1}
			for _, lower := range scores {
				for _, upper := range scores {
					proof := solver.Proof{Bounds: solver.Bounds{Lower: lower, Upper: upper}}
					if !proof.Bounds.Valid() {
						continue
					}
					sound := lower <= value && value <= upper
					for end := p; end.Status() == game.Ongoing && random.IntN(4) > 0; {
						move := end.Moves()[random.IntN(len(end.Moves()))]
						if worth := minimax.MoveValue(end, move); len(proof.Line) == 0 {
							sound = sound && worth >= int(lower)
						} else if lower == upper {
							sound = sound && worth == minimax.Value(end)
						}
						proof.Line = append(proof.Line, move)
						end.Play(move)
					}
					if reason := refute(t.Context(), engine, p, proof); (reason == "") != sound {
						t.Fatalf("%s: %+v where the value is %d: sound is %v, and the reason %q", rules, proof, value, sound, reason)
					}
				}
			}
		}
	}
}
