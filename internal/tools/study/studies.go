package main

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/proof"
	"github.com/uttt-analyze/uttt-analyze/internal/race"
	"github.com/uttt-analyze/uttt-analyze/internal/verify"
)

const (
	centre = 4
	// earliestWin is the ply of X's ninth mark.
	earliestWin = 17
)

// opening is a position and the moves that lead to it.
type opening struct {
	position game.Position
	moves    []game.Move
}

func start() opening { return opening{position: game.Start(game.Original)} }

func (o opening) after(m game.Move) opening {
	return opening{o.position.After(m), append(slices.Clone(o.moves), m)}
}

func (o opening) last() game.Move { return o.moves[len(o.moves)-1] }

// successors returns where the openings' legal moves lead, without mirror images.
func successors(openings ...opening) (distinct []opening) {
	seen := map[game.Position]bool{}
	for _, o := range openings {
		for _, m := range o.position.Moves() {
			next := o.after(m)
			if canonical, _ := next.position.Canonical(); !seen[canonical] {
				seen[canonical] = true
				distinct = append(distinct, next)
			}
		}
	}
	return distinct
}

// exchanges returns the positions after O's nth move, if X opens in the board's
// own cell and sends O back there each time.
func exchanges(board, n int) []opening {
	openings := successors(start().after(game.NewMove(board, board)))
	for range n - 1 {
		for i, o := range openings {
			openings[i] = o.after(game.NewMove(o.last().Cell(), board))
		}
		openings = successors(openings...)
	}
	return openings
}

func bookPlies() int {
	known, _ := book.Proof(game.Start(game.Original))
	plies, _ := known.Bounds.PliesAtMost()
	return plies
}

// lowerBound raises the ply by which X provably cannot force a win.
func (s *study) lowerBound() error {
	for deadline := earliestWin; deadline < bookPlies(); deadline += 2 {
		wins, err := s.race.Wins(s.ctx, start().position, race.By(deadline))
		if err != nil {
			return err
		}
		if wins {
			return s.certify("start", start(), proof.Players{Search: s.race.Chooser(s.ctx, race.By(deadline))})
		}
		s.reportf("X cannot force a win by ply %d", deadline)
	}
	return nil
}

// shorten looks for a quicker win than the book's, leaving it ever earlier.
func (s *study) shorten() error {
	goal := race.By(bookPlies() - 2)
	for n := 8; n > 0; n-- {
		held, err := s.holdsOut(exchanges(centre, n), goal)
		if err != nil {
			return err
		}
		if held == nil {
			untilThen := func(p game.Position, mustWin bool) (game.Move, bool) {
				m, ok := book.Centre(p, mustWin)
				return m, ok && p.Ply() < 2*n
			}
			return s.certify("start", start(), proof.Players{Guide: untilThen, Search: s.race.Chooser(s.ctx, goal)})
		}
		s.reportf("X cannot force a win by ply %d after %v", goal.Deadline, held.moves)
	}
	return nil
}

// holdsOut returns an opening in which X does not reach the goal, if there is one.
func (s *study) holdsOut(openings []opening, goal race.Goal) (*opening, error) {
	for _, o := range openings {
		if wins, err := s.race.Wins(s.ctx, o.position, goal); err != nil || !wins {
			return &o, err
		}
	}
	return nil, nil
}

// firstMoves tries to win with each first move, keeping X to ever more cells.
// One in a board's own cell goes on with the eight exchanges, and needs a win in each.
func (s *study) firstMoves() error {
	var open []opening
	for _, o := range successors(start()) {
		if m := o.last(); m.Board() == m.Cell() {
			open = append(open, exchanges(m.Board(), 8)...)
		} else {
			open = append(open, o)
		}
	}
	for size := 3; size <= 9 && len(open) > 0; size++ {
		var stillOpen []opening
		for _, o := range open {
			won, err := s.winWithCells(o, size)
			if err != nil {
				return err
			}
			if !won {
				s.reportf("No win with %d cells after %v", size, o.moves)
				stillOpen = append(stillOpen, o)
			}
		}
		open = stillOpen
	}
	return nil
}

func (s *study) winWithCells(o opening, size int) (bool, error) {
	for cells := range game.Full + 1 {
		if cells.Count() != size || !cells.HasLine() {
			continue
		}
		goal := race.Goal{Deadline: game.MaxPlies, Cells: cells}
		wins, err := s.race.Wins(s.ctx, o.position, goal)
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
		wins, err := s.race.Wins(s.ctx, o.position, goal)
		if err != nil {
			return err
		}
		if wins {
			name := fmt.Sprintf("%s_%s", o.moves[0], o.last())
			return s.certify(name, o, proof.Players{Search: s.race.Chooser(s.ctx, goal)})
		}
	}
}

// certify reports X's win only once its certificate has verified.
func (s *study) certify(name string, o opening, players proof.Players) error {
	certificate, err := proof.Build(s.ctx, o.position, proof.WinFor(game.X, &o.position), players)
	if err != nil {
		return err
	}
	path := filepath.Join(s.dir, name+".cert")
	return atomicfile.Write(path, func(w io.Writer) error {
		var text bytes.Buffer
		if err := certificate.Write(io.MultiWriter(w, &text)); err != nil {
			return err
		}
		claim, err := verify.Check(&text)
		if err == nil {
			s.reportf("X wins by ply %d after %v: %s", len(o.moves)+claim.Plies, o.moves, path)
		}
		return err
	})
}
