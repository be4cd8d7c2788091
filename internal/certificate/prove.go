package certificate

import (
	"context"
	"errors"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// ErrUnsolved reports that a limit was reached before the result was known.
var ErrUnsolved = errors.New("the limit was reached before the position was solved")

// Prove solves a position within the limits, and builds its certificate from
// the solver's moves. The guide, which may be nil, goes before them.
func Prove(ctx context.Context, s *solver.Solver, p game.Position, limits solver.Limits, guide Chooser) (*Certificate, error) {
	result := s.Solve(ctx, p, solver.Request{Goal: solver.GoalResult, Limits: limits}).Result()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !result.Settled() {
		return nil, ErrUnsolved
	}
	return Build(ctx, p, result, Players{Guide: guide, Search: SolverMoves(ctx, s)})
}

// SolverMoves plays the moves that the solver proves.
func SolverMoves(ctx context.Context, s *solver.Solver) Chooser {
	return func(p game.Position, mustWin bool) (game.Move, bool) {
		least := solver.Score(0)
		if mustWin {
			least = solver.WinIn(game.MaxPlies)
		}
		return s.Secure(ctx, p, p.ToMove(), least)
	}
}
