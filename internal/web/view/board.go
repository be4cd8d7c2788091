// Package view holds what the pages draw, as plain data for JSON. Their scripts
// know no rules and no notation, so every board, line and value is spelt out here.
// static/scripts/data.d.ts describes the same data to the scripts.
package view

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Squares is the number of cells of the whole board. A square is 9 × board + cell.
const Squares = 81

// Square returns the square of a move.
func Square(m game.Move) int { return 9*m.Board() + m.Cell() }

// LegalMove returns the move on a square, or why it cannot be played.
func LegalMove(p game.Position, square int) (game.Move, error) {
	if square < 0 || square >= Squares {
		return game.NoMove, fmt.Errorf("there is no square %d", square)
	}
	move := game.NewMove(square/9, square%9)
	if err := p.Check(move); err != nil {
		return game.NoMove, fmt.Errorf("%s cannot be played: %w", move, err)
	}
	return move, nil
}

// Board is a position. Its masks are sets of small boards.
type Board struct {
	// Cells holds ".", "x" or "o" for each square.
	Cells  string `json:"cells"`
	ToMove string `json:"toMove"`
	// Open holds the boards whose empty cells are the legal moves.
	Open game.Mask `json:"open"`
	WonX game.Mask `json:"wonX"`
	WonO game.Mask `json:"wonO"`
	Tied game.Mask `json:"tied"`
	Shut game.Mask `json:"shut"`
	// BigLine holds the three boards that won the game.
	BigLine game.Mask   `json:"bigLine"`
	Status  game.Status `json:"status"`
}

// NewBoard spells out a position.
func NewBoard(p game.Position) Board {
	cells := make([]byte, Squares)
	for square := range cells {
		switch board, cell := square/9, square%9; {
		case p.Marks(game.X, board).Has(cell):
			cells[square] = 'x'
		case p.Marks(game.O, board).Has(cell):
			cells[square] = 'o'
		default:
			cells[square] = '.'
		}
	}
	return Board{
		Cells: string(cells), ToMove: p.ToMove().String(), Open: open(&p),
		WonX: p.Won(game.X), WonO: p.Won(game.O), Tied: p.Tied(), Shut: p.Shut(),
		BigLine: bigLine(&p), Status: p.Status(),
	}
}

func open(p *game.Position) game.Mask {
	if p.Status() != game.Ongoing {
		return 0
	}
	return p.Playable()
}

func bigLine(p *game.Position) game.Mask {
	for _, side := range []game.Side{game.X, game.O} {
		for _, line := range game.Lines() {
			if p.Status() == game.WonBy(side) && p.Claimed(side)&line == line {
				return line
			}
		}
	}
	return 0
}

// Step is what a move does to a Board: its square and the new Open, then the
// fields from WonX on if any of them changes. A page of reviews holds a million.
type Step []int

// NewStep returns the step of a legal move.
func NewStep(p game.Position, m game.Move) Step {
	next := p.After(m)
	step := Step{Square(m), int(open(&next))}
	if next.Decided() != p.Decided() || next.Shut() != p.Shut() || next.Status() != game.Ongoing {
		step = append(step, int(next.Won(game.X)), int(next.Won(game.O)), int(next.Tied()), int(next.Shut()), int(bigLine(&next)), int(next.Status()))
	}
	return step
}

// NewLine returns the steps of legal moves.
func NewLine(p game.Position, moves []game.Move) []Step {
	steps := make([]Step, len(moves))
	for i, m := range moves {
		steps[i] = NewStep(p, m)
		p.Play(m)
	}
	return steps
}
