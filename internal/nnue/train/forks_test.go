package train

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

func TestOnlyAMoveThatWasPlayedLearnsFromItsBestReply(t *testing.T) {
	labelled := func(played int, scores ...int16) crossing {
		c := crossing{fit.Fork{Count: uint8(len(scores))}, played}
		for i, score := range scores {
			c.Moves[i].Searched[0] = score
		}
		return c
	}
	path := []crossing{labelled(0, 7, 9), labelled(0), labelled(1, 5, 6), labelled(0, -90, -40), labelled(1, 20, 300)}
	backUp(path, 1)
	// The fourth position's move proves worse than its other one, which the third then has to reckon with.
	for i, want := range []crossing{labelled(0, 7, 9), labelled(0), labelled(1, 5, 40), labelled(0, -20, -40), labelled(1, 20, 300)} {
		if path[i] != want {
			t.Errorf("position %d: %v, want %v", i, path[i].Moves, want.Moves)
		}
	}
}

// The weights mean nothing once the refiner's inputs are drawn otherwise than in its training.
func TestTheShippedRefinersForeseeWhatSearchesFind(t *testing.T) {
	table, err := tt.New(tableBytes)
	check(t, err)
	defer table.Close()
	for _, family := range Families() {
		shipped, random := nnue.Value(family.ValueMix[0]), rand.New(rand.NewPCG(1, 2))
		table.Clear()
		forks := newPlayer(table, shipped, Generation{Nodes: 100}, random).labelForks(family.ValueMix, 1500)
		if left := fit.NewRefinerTrainer(fit.RefinerModelOf(shipped.Refiner), fit.ValueObjective{Weigh: byMiss, Doubt: doubtLabel}, random).Measure(forks); left > 0.8 {
			t.Errorf("%s: %.2f of the value network's loss is left", family.Name, left)
		}
	}
}
