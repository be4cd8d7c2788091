package main

import (
	"errors"
	"os"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// unanswered lists O's eighth moves that three cells do not beat, up to symmetry.
var unanswered = []game.Move{game.NewMove(corner, 5), game.NewMove(edge, 6), game.NewMove(edge, 3)}

// secondRound tries a second round of exchanges after each of those. O ends it with the move back to the
// full board, which gives X a free move. The wins where O does that last are certified. Then it works
// back through those where O does it sooner, until one holds for O.
func (s *study) secondRound() error {
	var ends []attempt
	for _, o := range withoutMirrors(secondRoundEnds()) {
		if _, err := os.Stat(s.certificatePath(o.name())); err != nil {
			ends = append(ends, attempt{opening: o, parts: 1})
		}
	}
	if err := s.solveByTurns(ends); err != nil {
		return err
	}
	for _, eighth := range unanswered {
		if err := s.cutShort(eighth); errors.Is(err, errRefuted) {
			s.reportf("A second round of exchanges does not beat %v", eighth)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (s *study) cutShort(eighth game.Move) error {
	for left := 1; left <= secondRoundCells(eighth).Count(); left++ {
		var openings []opening
		for _, skipped := range subsets(secondRoundCells(eighth), left) {
			openings = append(openings, afterSecondRound(eighth, skipped))
		}
		var steps []attempt
		for _, o := range withoutMirrors(openings) {
			steps = append(steps, attempt{opening: o, parts: 1, step: true})
		}
		if err := s.solveByTurns(steps); err != nil {
			return err
		}
	}
	return nil
}

func secondRoundEnds() (ends []opening) {
	for _, eighth := range unanswered {
		ends = append(ends, afterSecondRound(eighth, 0))
	}
	return ends
}

func secondRoundCells(eighth game.Move) game.Mask {
	return game.Full &^ (1<<eighth.Board() | 1<<eighth.Cell())
}

// afterSecondRound has X take the own cell of the board that O's eighth move named, and exchange there
// in all cells but some, until O goes back to the full board.
func afterSecondRound(eighth game.Move, skipped game.Mask) opening {
	full, board := eighth.Board(), eighth.Cell()
	o := filledLastAt(full, board).after(game.NewMove(board, board))
	for cells := secondRoundCells(eighth) &^ skipped; cells != 0; cells &= cells - 1 {
		o = o.exchange(board, cells.First())
	}
	return o.after(game.NewMove(board, full))
}

func subsets(of game.Mask, size int) (sets []game.Mask) {
	for cells := range game.Full + 1 {
		if cells&^of == 0 && cells.Count() == size {
			sets = append(sets, cells)
		}
	}
	return sets
}
