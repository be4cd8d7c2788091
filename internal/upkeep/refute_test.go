package upkeep

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// withRandomLine returns a proof with the bounds, and whether all that it claims is true.
func withRandomLine(random *rand.Rand, minimax reference.Minimax, p game.Position, bounds solver.Bounds) (solver.Proof, bool) {
	proof, value := solver.Proof{Bounds: bounds}, solver.Score(minimax.Value(p))
	sound := bounds.Lower <= value && value <= bounds.Upper
	for p.Status() == game.Ongoing && random.IntN(4) > 0 {
		move := p.Moves()[random.IntN(len(p.Moves()))]
		if worth := minimax.MoveValue(p, move); len(proof.Line) == 0 {
			sound = sound && worth >= int(bounds.Lower)
		} else if bounds.Exact() {
			sound = sound && worth == minimax.Value(p)
		}
		proof.Line = append(proof.Line, move)
		p.Play(move)
	}
	return proof, sound
}

func TestRefutesJustWhatMinimaxDoes(t *testing.T) {
	random, engine := rand.New(rand.NewPCG(12, 3)), solvertest.New(t, solver.Options{Threads: 1, HashBytes: 1 << 20})
	for _, rules := range game.AllRules() {
		for range 20 {
			p, minimax := reference.Endgame(random, rules, 9), reference.Minimax{}
			value := solver.Score(minimax.Value(p))
			scores := []solver.Score{-100, -99, solver.LossIn(game.MaxPlies), 0, solver.WinIn(game.MaxPlies), 100, value - 2, value - 1, value, value + 1}
			for _, lower := range scores {
				for _, upper := range scores {
					bounds := solver.Bounds{Lower: lower, Upper: upper}
					if !bounds.Valid() {
						continue
					}
					proof, sound := withRandomLine(random, minimax, p, bounds)
					if reason := refute(t.Context(), engine, p, proof); (reason == "") != sound {
						t.Fatalf("%s: %+v where the value is %d: sound is %v, and the reason %q", rules, proof, value, sound, reason)
					}
				}
			}
		}
	}
}
