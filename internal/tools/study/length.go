package main

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/book/race"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
)

const (
	centre = 4
	// earliestWin is the ply of X's ninth mark.
	earliestWin = 17
)

func bookPlies() int {
	known, _ := book.Proof(game.Start(game.Original))
	plies, _ := known.Bounds.PliesAtMost()
	return plies
}

// lowerBound raises the ply by which X provably cannot force a win.
func (s *study) lowerBound() error {
	for deadline := earliestWin; deadline < bookPlies(); deadline += 2 {
		wins, err := s.wins(start().position, race.By(deadline))
		if err != nil {
			return err
		}
		if wins {
			return s.certify("start", start(), certificate.Players{Search: s.race.Chooser(s.ctx, race.By(deadline))})
		}
		s.reportf("X cannot force a win by ply %d", deadline)
	}
	return s.findBookWin()
}

// findBookWin is a control, since a search that cuts too much would miss this win too.
// It works back from the last exchange, which takes seconds.
func (s *study) findBookWin() error {
	goal := race.By(bookPlies())
	for n := 8; n > 0; n-- {
		held, err := s.holdsOut(exchanges(centre, n), goal)
		if err != nil {
			return err
		}
		if held != nil {
			return fmt.Errorf("the search is faulty: it misses the book's win after %v", held.moves)
		}
	}
	s.reportf("The same search finds the win by ply %d", goal.Deadline)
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
			return s.certify("start", start(), certificate.Players{Guide: untilThen, Search: s.race.Chooser(s.ctx, goal)})
		}
		s.reportf("X cannot force a win by ply %d after %v", goal.Deadline, held.moves)
	}
	return nil
}

// holdsOut returns an opening in which X does not reach the goal, if there is one.
func (s *study) holdsOut(openings []opening, goal race.Goal) (*opening, error) {
	for _, o := range openings {
		if wins, err := s.wins(o.position, goal); err != nil || !wins {
			return &o, err
		}
	}
	return nil, nil
}
