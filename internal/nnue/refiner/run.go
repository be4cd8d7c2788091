package refiner

import "github.com/uttt-analyze/uttt-analyze/game"

// Cell is the kind of a cell, which is an edge from its board to the board that it sends to.
type Cell uint8

const (
	// Uses is the number of kinds of empty cell. They come first.
	Uses = 16
	// CellStep divides every Cell, which spares the vector code a shift.
	CellStep = 4
	// Taken is a cell that cannot be played. Its thresholds are too high for any message.
	Taken Cell = Uses * CellStep
	// Loop is added to a cell that sends to its own board.
	Loop = Taken + CellStep
	// CellKinds counts the cells, with a loop and without.
	CellKinds = 2 * (Uses + 1)
)

// Board is what the refiner is told of a small board.
type Board struct {
	Traits [TraitsOfABoard]uint16
	Cells  [9]Cell
}

// Position is as the side to move sees it.
type Position struct {
	Boards [9]Board
	// Forced is a board, or game.Free.
	Forced int
}

// Correction is two outputs for a move, in units of 1/OutputScale.
type Correction struct{ First, Second int32 }

// row is a board's own vector, and what it has heard from the targets of its cells and from its big
// lines. A move's row has its board's vector, its target's, and its description. A layer replaces the first.
type row [3]Vector

const own, fromTargets, fromLines = 0, 1, 2

// Pass is one position's way through the refiner.
type Pass struct {
	boards [9]row
	// whole is what is heard from all boards, and the forced board's vector.
	whole [2]Vector
	// The vector code may change these rows beyond the count, up to the next nine.
	moves       [game.MaxPlies]row
	corrections [game.MaxPlies]Correction
	count       int
}

// Start runs the boards' rounds.
func (p *Pass) Start(w *Weights, position *Position) {
	embed(p, position, w)
	for i := range w.Layers {
		layer := &w.Layers[i]
		if p.whole[1] = (Vector{}); position.Forced != game.Free {
			p.whole[1] = p.boards[position.Forced][own]
		}
		if listen(p, position, &layer.Thresholds, i < Rounds); i < Rounds {
			dense(p.boards[:], &p.whole, &layer.Dense)
		}
	}
	p.count = 0
}

// Add lists a move, and returns the vector that is to describe it.
func (p *Pass) Add(move game.Move) *Vector {
	r := &p.moves[p.count]
	p.count++
	r[0], r[1] = p.boards[move.Board()][own], p.boards[move.Cell()][own]
	return &r[2]
}

// Finish returns the corrections of the listed moves, of which there must be one.
func (p *Pass) Finish(w *Weights) []Correction {
	dense(p.moves[:p.count], &p.whole, &w.Layers[Rounds].Dense)
	return p.Read(&w.Outputs)
}

// Read returns other corrections of the moves after Finish, in the place of the last.
func (p *Pass) Read(o *Outputs) []Correction {
	correct(p.corrections[:p.count], &p.moves, o)
	return p.corrections[:p.count]
}
