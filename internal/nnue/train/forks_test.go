package train

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue/fit"
)

func TestOnlyAMoveThatWasPlayedLearnsFromItsBestReply(t *testing.T) {
	labelled := func(played int, scores ...int16) crossing {
		c := crossing{fit.Fork{Count: uint8(len(scores))}, played}
		for i, score := range scores {
			c.Moves[i].Searched = score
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
