package engine

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func TestTheTableGrowsToHoldSeveralMovesOfAGameAndNoFurther(t *testing.T) {
	const nodes, moves = 30_000, 16
	e, err := New(Options{Threads: 1, HashBytes: 16 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	least, p := e.table.Capacity(), game.Start(game.CodinGame)
	for move := range moves {
		p.Play(e.BestMove(t.Context(), p, Request{Limits: Limits{Nodes: nodes}}).Moves[0].Move)
		if move == 0 && e.table.Capacity() != least {
			t.Errorf("one move grew the table to %d entries", e.table.Capacity())
		}
	}
	if got := e.table.Capacity(); got < 2*nodes || got >= 4*nodes {
		t.Errorf("%d entries, for moves of %d nodes", got, nodes)
	}
}
