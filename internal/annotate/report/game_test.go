package report

import (
	"os"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func reviewWithin(t *testing.T, text string, budget annotate.Budget) *Game {
	t.Helper()
	item, err := notation.Parse(text, notation.Options{})
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	s := solvertest.New(t, solver.Options{Threads: 1})
	return &Game{Item: item, Review: annotate.Run(t.Context(), s, annotate.NewJob(item.Game, budget))}
}

// reviewed gives the same review on every run.
func reviewed(t *testing.T, text string) *Game {
	t.Helper()
	return reviewWithin(t, text, annotate.Budget{Position: solver.Limits{Nodes: 10_000}})
}

func exampleText(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../../../positions/examples/game.pgn")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func exampleGame(t *testing.T) *Game {
	t.Helper()
	return reviewed(t, exampleText(t))
}
