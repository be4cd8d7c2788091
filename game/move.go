package game

import (
	"errors"
	"fmt"
	"strings"
)

// Move is a cell of a small board: the board in the high four bits and the
// cell in the low four. The encoding is part of stored formats.
type Move uint8

// NoMove stands for the absence of a move.
const NoMove Move = 0xff

// MaxPlies is the length of the longest game, and the most moves a position has.
const MaxPlies = 81

// NewMove returns the move in the given board and cell, each 0 to 8.
func NewMove(board, cell int) Move { return Move(board<<4 | cell) }

// Board returns the small board that the move is played in.
func (m Move) Board() int { return int(m >> 4) }

// Cell returns the cell played, which names the opponent's board.
func (m Move) Cell() int { return int(m & 15) }

func (m Move) onGrid() bool { return m.Board() < 9 && m.Cell() < 9 }

// String returns the move in native notation, such as "5-3".
func (m Move) String() string {
	if !m.onGrid() {
		return "none"
	}
	return string([]byte{'1' + byte(m.Board()), '-', '1' + byte(m.Cell())})
}

// Playable returns the boards in which the side to move may play.
func (p *Position) Playable() Mask {
	switch {
	case p.status != Ongoing:
		return 0
	case p.forced == Free:
		return Full &^ p.shut
	}
	return 1 << (p.forced & 15)
}

// AppendMoves appends the legal moves, by board and then by cell.
func (p *Position) AppendMoves(moves []Move) []Move {
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		for cells := p.Empty(board); cells != 0; cells &= cells - 1 {
			moves = append(moves, NewMove(board, cells.First()))
		}
	}
	return moves
}

// Moves returns the legal moves, by board and then by cell.
func (p *Position) Moves() []Move { return p.AppendMoves(nil) }

// Check returns nil for a legal move, and otherwise the reason it is not
// allowed, such as "X was sent to board 7". Boards in the text count from 1.
func (p *Position) Check(m Move) error {
	board := m.Board()
	switch {
	case !m.onGrid():
		return errors.New("there is no such cell")
	case p.status != Ongoing:
		return errors.New("the game is over")
	case p.forced != Free && board != int(p.forced):
		return fmt.Errorf("%s was sent to board %d", strings.ToUpper(p.toMove.String()), p.forced+1)
	case !p.Empty(board).Has(m.Cell()):
		return errors.New("that cell is taken")
	case p.shut.Has(board):
		return fmt.Errorf("board %d is won, which shuts it under %s rules", board+1, p.rules)
	}
	return nil
}
