package main

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book/race"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
)

// firstMoves tries to win with each first move. One in a board's own cell goes on
// with the eight exchanges, and needs a win in each.
func (s *study) firstMoves() error {
	// A bare first move is far less likely to fall than the end of the exchanges.
	const firstMoveShare = 32
	var open []attempt
	for _, first := range successors(start()) {
		lines, share := []opening{first}, uint64(firstMoveShare)
		if m := first.last(); m.Board() == m.Cell() {
			lines, share = exchanges(m.Board(), 8), 1
		}
		for _, o := range lines {
			if won, err := s.winOnOneLine(o); err != nil {
				return err
			} else if !won {
				s.reportf("No win with three cells after %v", o.moves)
				open = append(open, attempt{opening: o, parts: share})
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
