package certificate

import (
	"errors"
	"strconv"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func newSolver(t *testing.T) *solver.Solver {
	t.Helper()
	return solvertest.New(t, solver.Options{Threads: 1, HashBytes: 64 << 20})
}

func TestEveryEndgameHasACertificate(t *testing.T) {
	s := newSolver(t)
	for _, row := range cases.Load("cases/endgames") {
		c, err := Prove(t.Context(), s, row.Position, solver.Limits{}, nil)
		if err != nil {
			t.Fatalf("%s: %v", row.Cells["position"], err)
		}
		wantVerified(t, c)
		if least, _ := strconv.Atoi(row.Cells["plies"]); c.Result.String() != row.Cells["result"] || c.Plies < least {
			t.Errorf("%v: proved a %s in at most %d", row.Cells, c.Result, c.Plies)
		}
	}
}

func TestProveKeepsToItsLimit(t *testing.T) {
	_, err := Prove(t.Context(), newSolver(t), game.Start(game.Standard), solver.Limits{Nodes: 1000}, nil)
	if !errors.Is(err, ErrUnsolved) {
		t.Errorf("got %v", err)
	}
}
