package main

import "github.com/uttt-analyze/uttt-analyze/game"

// unanswered lists O's eighth moves that three cells do not beat, up to symmetry.
var unanswered = []game.Move{game.NewMove(corner, 5), game.NewMove(edge, 3), game.NewMove(edge, 6)}

// secondRound tries a second round of exchanges after each of those. The plan needs a
// win where the round runs its full length, so most of the work goes there.
func (s *study) secondRound() error {
	const mostCells, eighthMoveShare = 5, 4
	var open []attempt
	for _, eighth := range unanswered {
		first := filledLastAt(eighth.Board(), eighth.Cell())
		end := afterSecondRound(first)
		won, err := s.winWithCells(end, cellSets(game.Full&^(1<<eighth.Board()|1<<eighth.Cell()), mostCells))
		if err != nil {
			return err
		}
		if !won {
			s.reportf("No win with %d more cells after %v", mostCells, end.moves)
			open = append(open, attempt{end, 1})
		}
		open = append(open, attempt{first, eighthMoveShare})
	}
	return s.solveByTurns(open)
}

// afterSecondRound has X take the own cell of the board that it was sent to, and exchange until
// O has only the move back to the first board, which gives X a free move.
func afterSecondRound(first opening) opening {
	full, board := first.last().Board(), first.last().Cell()
	o := first.after(game.NewMove(board, board))
	for cell := range 9 {
		if cell != board && cell != full {
			o = o.exchange(board, cell)
		}
	}
	return o.after(game.NewMove(board, full))
}

func cellSets(of game.Mask, size int) (sets []game.Mask) {
	for cells := range game.Full + 1 {
		if cells&^of == 0 && cells.Count() == size {
			sets = append(sets, cells)
		}
	}
	return sets
}
