package play

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestLowerStrengthsDoNotRepeatOneGame(t *testing.T) {
	const games, plies = 4, 16
	weak, err := solver.New(solver.Options{Threads: 1, HashBytes: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer weak.Close()
	for strength := 1; strength < FullStrength; strength++ {
		seen := map[string]bool{}
		for seed := range uint64(games) {
			weak.Clear()
			opponent := Opponent{Strength: strength, Weak: weak, Limits: solver.Limits{Nodes: 1000}, Random: rand.New(rand.NewPCG(seed, 0))}
			p := game.Start(game.Standard)
			for p.Ply() < plies {
				p.Play(opponent.Move(t.Context(), p))
				p.Play(p.Moves()[0])
			}
			seen[fmt.Sprint(p)] = true
		}
		if len(seen) == 1 {
			t.Errorf("strength %d played one game %d times", strength, games)
		}
	}
}

func TestVarietyGivesUpNothingThatIsProved(t *testing.T) {
	open := solver.Unbounded()
	value := func(lower, upper solver.Score, expected float64) solver.Value {
		return solver.Value{Bounds: solver.Bounds{Lower: lower, Upper: upper}, Expected: expected}
	}
	estimate := func(expected float64) solver.Value { return value(open.Lower, open.Upper, expected) }
	win := func(plies int) solver.Value { return value(solver.WinIn(plies), solver.WinIn(plies), 1) }
	for name, test := range map[string]struct {
		values []solver.Value
		want   []game.Move
	}{
		"near estimates": {[]solver.Value{estimate(0.6), estimate(0.59), estimate(0.5)}, []game.Move{0, 1}},
		"a win":          {[]solver.Value{win(3), win(3), win(5), estimate(0.999)}, []game.Move{0, 1}},
		"a draw":         {[]solver.Value{value(0, 0, 0.5), estimate(0.499)}, []game.Move{0}},
		"a last hope":    {[]solver.Value{estimate(0.01), value(open.Lower, solver.LossIn(8), 0)}, []game.Move{0}},
	} {
		var ranked []solver.MoveValue
		for i, v := range test.values {
			ranked = append(ranked, solver.MoveValue{Move: game.Move(i), Value: v})
		}
		if got := nearBest(ranked); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
