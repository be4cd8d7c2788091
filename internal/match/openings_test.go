package match

import (
	"reflect"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func TestOpeningsAreDistinctUpToSymmetry(t *testing.T) {
	for plies, want := range map[int]int{0: 1, 1: 15, 4: 300} {
		openings := Generator{Plies: plies}.Openings(300)
		if len(openings) != want {
			t.Errorf("%d plies: %d openings, want %d", plies, len(openings), want)
		}
		seen := map[game.Position]bool{}
		for _, opening := range openings {
			p := opening.Position()
			if seen[p] || p.Ply() != plies {
				t.Fatalf("%d plies: %v is a repeat or of another length", plies, opening.Moves)
			}
			for s := range game.Symmetries {
				seen[p.Transform(s)] = true
			}
		}
	}
}

func TestTheSeedChoosesTheOpenings(t *testing.T) {
	with := func(seed uint64) []Line { return Generator{Plies: 4, Seed: seed}.Openings(5) }
	if first := with(1); !reflect.DeepEqual(first, with(1)) || reflect.DeepEqual(first, with(2)) {
		t.Error("openings must be equal for one seed, and differ for two")
	}
}

func TestLopsidedOpeningsAreDropped(t *testing.T) {
	expected := func(p game.Position) float64 {
		return [9]float64{0.1, 0.9, 0.5, 0.5, 0.5, 0.5, 0.5, 0.45, 0.55}[p.Forced()]
	}
	openings := Generator{Plies: 4, Expected: expected}.Openings(50)
	if len(openings) != 50 {
		t.Fatalf("%d openings, want 50", len(openings))
	}
	for _, opening := range openings {
		if p := opening.Position(); p.Forced() < 2 {
			t.Errorf("%v is lopsided", opening.Moves)
		}
	}
}
