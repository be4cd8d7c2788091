package nnue

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestASketchHasAnEdgeForEachPlayableCell(t *testing.T) {
	var drawn refiner.Position
	for _, rules := range game.AllRules() {
		for _, p := range reference.Game(rand.New(rand.NewPCG(1, uint64(rules))), rules) {
			sketch := SketchOf(&p)
			sketch.Draw(&drawn)
			for board, b := range drawn.Boards {
				for target, cell := range b.Cells {
					playable := !p.Shut().Has(board) && p.Empty(board).Has(target)
					if (cell%refiner.Loop != refiner.Taken) != playable || (cell >= refiner.Loop) != (target == board) {
						t.Fatalf("%s: %v is of the kind %d", notation.FormatPosition(p), game.NewMove(board, target), cell)
					}
				}
			}
		}
	}
}

func TestARefinerCorrectsAlikeInEverySymmetry(t *testing.T) {
	r, network := new(Refinement), Value(game.Standard)
	correction := func(p game.Position, move game.Move) Output {
		var e [1]Evaluation
		sketch := SketchOf(&p)
		network.Refine(r, &sketch, []game.Move{move}, e[:])
		return e[0].Output
	}
	positions, distinct := reference.Game(rand.New(rand.NewPCG(2, 3)), game.Standard), map[Output]bool{}
	for _, p := range positions {
		for _, move := range p.Moves() {
			want := correction(p, move)
			distinct[want] = true
			for s := range game.Symmetries {
				if got := correction(p.Transform(s), move.Transform(s)); got != want {
					t.Fatalf("%s, %v: %v, but %v in symmetry %d", notation.FormatPosition(p), move, want, got, s)
				}
			}
		}
	}
	if len(distinct) < len(positions) {
		t.Errorf("only %d different corrections", len(distinct))
	}
}
