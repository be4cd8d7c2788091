package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book/race"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// firstMoves tries to win with each first move. One in a board's own cell goes on
// with the eight exchanges, and needs a win in each.
func (s *study) firstMoves() error {
	var open []opening
	for _, first := range successors(start()) {
		lines := []opening{first}
		if m := first.last(); m.Board() == m.Cell() {
			lines = exchanges(m.Board(), 8)
		}
		for _, o := range lines {
			if won, err := s.winOnOneLine(o); err != nil {
				return err
			} else if !won {
				s.reportf("No win with three cells after %v", o.moves)
				open = append(open, o)
			}
		}
	}
	return s.solveByTurns(open)
}

// winOnOneLine keeps X to the same three cells of every board, as the book does.
func (s *study) winOnOneLine(o opening) (bool, error) {
	for _, cells := range game.Lines() {
		goal := race.Goal{Deadline: game.MaxPlies, Cells: cells}
		wins, err := s.wins(o.position, goal)
		if err != nil {
			return false, err
		}
		if wins {
			return true, s.certifyQuickest(o, goal)
		}
	}
	return false, nil
}

func (s *study) certifyQuickest(o opening, goal race.Goal) error {
	for goal.Deadline = earliestWin; ; goal.Deadline += 2 {
		wins, err := s.wins(o.position, goal)
		if err != nil {
			return err
		}
		if wins {
			return s.certify(o.name(), o, certificate.Players{Search: s.race.Chooser(s.ctx, goal)})
		}
	}
}

func (o opening) name() string { return fmt.Sprintf("%s_%s", o.moves[0], o.last()) }

// solveByTurns gives the solver ever longer turns on the openings. Its store lets it resume.
func (s *study) solveByTurns(open []opening) error {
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
		var stillOpen []opening
		for _, o := range open {
			if settled, err := s.solve(prover, o, nodes); err != nil {
				return err
			} else if !settled {
				stillOpen = append(stillOpen, o)
			}
		}
		open = stillOpen
	}
	return nil
}

func (s *study) solve(prover *solver.Solver, o opening, nodes uint64) (settled bool, err error) {
	// A bare first move is far less likely to fall than the end of the exchanges.
	const firstMoveShare = 32
	if len(o.moves) == 1 {
		nodes /= firstMoveShare
	}
	xWins := proved.Wins(game.X)
	found, spent := ask(s.ctx, (*engine.Engine)(prover), o.position, xWins, nodes)
	s.solverNodes += spent
	switch {
	case solver.Result(found.Result()) == certificate.WinFor(game.X, &o.position):
		s.reportf("The solver proves X's win after %v", o.moves)
		return true, s.certify(o.name(), o, certificate.Players{Search: certificate.SolverMoves(s.ctx, prover)})
	case xWins.AnsweredBy(found, o.position.ToMove()):
		s.reportf("X cannot force a win after %v", o.moves)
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
