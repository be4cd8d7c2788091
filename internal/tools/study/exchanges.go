package main

import (
	"fmt"
	"os"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/certificate"
)

const (
	corner, edge = 0, 1
	// exchangePlies is the ply of the move with which O fills the board.
	exchangePlies = 16
)

// joinExchanges writes the certificates that the program holds for 1-1 and 2-2. X wins
// after some of O's eighth moves, and so as soon as O has played the other cells earlier.
func (s *study) joinExchanges() error {
	for _, board := range []int{corner, edge} {
		var wins []*certificate.Strategy
		for _, o := range exchanges(board, 8) {
			if won, err := s.winOnOneLine(o); err != nil {
				return err
			} else if won {
				strategy, err := s.strategyOf(o.name())
				if err != nil {
					return err
				}
				wins = append(wins, strategy)
			}
		}
		guide, root := exchangeThen(board, wins), start().after(game.NewMove(board, board))
		for cell := range 9 {
			if cell == board {
				continue
			}
			if _, won := guide(filledLastAt(board, cell).position, true); !won {
				root = root.exchange(board, cell)
			}
		}
		if err := s.certify(fmt.Sprintf("original-%s", root.moves[0]), root, certificate.Players{Guide: guide}); err != nil {
			return err
		}
	}
	return nil
}

func (s *study) strategyOf(name string) (*certificate.Strategy, error) {
	file, err := os.Open(s.certificatePath(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	loaded, err := certificate.Load(file)
	if err != nil {
		return nil, err
	}
	return loaded.Strategies[0], nil
}

// exchangeThen sends O back to the board until it is full, and then follows the quickest of the wins.
func exchangeThen(board int, wins []*certificate.Strategy) certificate.Chooser {
	return func(p game.Position, _ bool) (game.Move, bool) {
		if p.Ply() < exchangePlies {
			return game.NewMove(p.Forced(), board), true
		}
		best, quickest := game.NoMove, game.MaxPlies
		for _, strategy := range wins {
			if move, plies, ok := strategy.Move(&p); ok && plies < quickest {
				best, quickest = move, plies
			}
		}
		return best, best != game.NoMove
	}
}

// filledLastAt returns the end of the exchanges in which O's eighth move takes the cell.
func filledLastAt(board, last int) opening {
	o := start().after(game.NewMove(board, board))
	for cell := range 9 {
		if cell != board && cell != last {
			o = o.exchange(board, cell)
		}
	}
	return o.after(game.NewMove(board, last))
}

func (o opening) exchange(board, cell int) opening {
	return o.after(game.NewMove(board, cell)).after(game.NewMove(cell, board))
}
