// Package solvertest makes solvers for tests.
package solvertest

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/solver"
)

// New returns a solver that is closed when the test ends.
func New(t testing.TB, options solver.Options) *solver.Solver {
	t.Helper()
	s, err := solver.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}
