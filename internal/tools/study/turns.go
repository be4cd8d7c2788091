package main

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// attempt is an opening that gets one part in so many of a turn.
type attempt struct {
	opening
	parts uint64
	// step marks one of many that must all be won. It gets no certificate of its own.
	step bool
}

var errRefuted = errors.New("a step holds for O")

// solveByTurns gives the solver ever longer turns on the openings. Its store lets it resume.
func (s *study) solveByTurns(open []attempt) error {
	kept, err := store.Open(filepath.Join(s.dir, "store"), store.Options{})
	if err != nil {
		return err
	}
	defer kept.Close()
	prover, err := solver.New(solver.Options{Threads: 1, HashBytes: s.hashBytes, Store: kept})
	if err != nil {
		return err
	}
	defer prover.Close()
	for nodes := uint64(16_000_000); len(open) > 0; nodes *= 4 {
		var stillOpen []attempt
		for _, o := range open {
			if settled, err := s.solve(prover, o, nodes/o.parts); err != nil {
				return err
			} else if !settled {
				stillOpen = append(stillOpen, o)
			}
		}
		open = stillOpen
	}
	return nil
}

func (s *study) solve(prover *solver.Solver, o attempt, nodes uint64) (settled bool, err error) {
	xWins := proved.Wins(game.X)
	found, spent := ask(s.ctx, (*engine.Engine)(prover), o.position, xWins, nodes)
	s.solverNodes += spent
	switch {
	case solver.Result(found.Result()) == certificate.WinFor(game.X, &o.position):
		s.reportf("The solver proves X's win after %v", o.moves)
		if o.step {
			return true, nil
		}
		return true, s.certify(o.name(), o.opening, certificate.Players{Search: certificate.SolverMoves(s.ctx, prover)})
	case xWins.AnsweredBy(found, o.position.ToMove()):
		s.reportf("X cannot force a win after %v", o.moves)
		if o.step {
			return true, errRefuted
		}
		return true, nil
	}
	s.reportf("Open after %d more nodes: %v", spent, o.moves)
	return false, s.ctx.Err()
}

// ask goes through Solve where that asks the same, since only Solve keeps a bookmark.
func ask(ctx context.Context, prover *engine.Engine, p game.Position, q proved.Question, nodes uint64) (proved.Bounds, uint64) {
	if p.ToMove() == q.Attacker {
		a := prover.Solve(ctx, p, engine.Request{Goal: engine.GoalWin, Limits: engine.Limits{Nodes: nodes}})
		return a.Bounds, a.Nodes
	}
	answer := prover.Ask(ctx, p, q, nodes)
	return answer.Steps[0].Bounds, answer.Nodes
}
