package game

import (
	"errors"
	"fmt"
)

// Setup describes a position that has not been checked.
type Setup struct {
	// Marks holds each board's cells by side.
	Marks [9][2]Mask
	// Won holds the boards that each side won. A board is needed here only if
	// both sides have a line in it.
	Won    [2]Mask
	ToMove Side
	// Forced is the board to be played in, or Free. A finished game ignores it.
	Forced int
	Rules  Rules
}

// Setup returns the description that Setup.Position turns back into p.
func (p *Position) Setup() Setup {
	return Setup{Marks: p.marks, Won: [2]Mask{p.Won(X), p.Won(O)}, ToMove: p.toMove, Forced: int(p.forced), Rules: p.rules}
}

// Position checks the setup against its rules. It accepts any mark counts:
// see Position.CountsFit. Boards in an error's text count from 1.
func (s Setup) Position() (Position, error) {
	if s.Rules > CodinGame || s.ToMove > O || s.Forced < Free || s.Forced > 8 || s.Won[X]|s.Won[O] > Full {
		return Position{}, errors.New("the rules, side to move, forced board or won boards are out of range")
	}
	for board := range 9 {
		if err := s.checkBoard(board); err != nil {
			return Position{}, fmt.Errorf("board %d %w", board+1, err)
		}
	}
	p := s.build()
	if p.claimed[X].HasLine() && p.claimed[O].HasLine() && (!s.Rules.TiesCountForBoth() || p.Tied() == 0) {
		return Position{}, errors.New("both sides have three won boards in a row")
	}
	if p.forced != Free && p.Empty(s.Forced) == 0 {
		return Position{}, fmt.Errorf("the forced board %d is full", s.Forced+1)
	}
	if p.forced != Free && p.shut.Has(s.Forced) {
		return Position{}, fmt.Errorf("the forced board %d is won, which shuts it under %s rules", s.Forced+1, s.Rules)
	}
	return p, nil
}

func (s *Setup) checkBoard(board int) error {
	x, o := s.Marks[board][X], s.Marks[board][O]
	xWon, oWon := s.Won[X].Has(board), s.Won[O].Has(board)
	switch {
	case x|o > Full:
		return errors.New("has a mark outside its nine cells")
	case x&o != 0:
		return errors.New("has both marks in one cell")
	case xWon && !x.HasLine(), oWon && !o.HasLine():
		return errors.New("is given to a side that has no line in it")
	case x.HasLine() && o.HasLine() && s.Rules.ShutsWonBoards():
		return fmt.Errorf("has a line for each side, which cannot happen under %s rules", s.Rules)
	case x.HasLine() && o.HasLine() && xWon == oWon:
		return errors.New("has a line for each side, so it needs one owner")
	}
	return nil
}

func (s *Setup) build() Position {
	p := Position{marks: s.Marks, toMove: s.ToMove, forced: int8(s.Forced), rules: s.Rules}
	for board, marks := range s.Marks {
		empty := p.Empty(board)
		switch {
		case marks[X].HasLine() && !s.Won[O].Has(board):
			p.decide(board, X, true)
		case marks[O].HasLine():
			p.decide(board, O, true)
		case empty == 0:
			p.decide(board, X, false)
		default:
			for side, mine := range marks {
				p.threats[side] |= bitIf(mine.Completions()&empty != 0, 1<<board)
				p.hopes[side] |= bitIf(s.Rules.TiesCountForBoth() || (mine|empty).HasLine(), 1<<board)
			}
		}
	}
	if p.status = p.outcome(); p.status != Ongoing {
		p.forced = Free
	}
	p.key = p.computeKey()
	return p
}

// MarkCount returns the number of marks that the side has on the board.
func (p *Position) MarkCount(s Side) int {
	count := 0
	for board := range 9 {
		count += p.Marks(s, board).Count()
	}
	return count
}

// CountsFit reports whether a game that X began can have these numbers of marks
// with this side to move. Composed puzzles often fail this and are still playable.
func (p *Position) CountsFit() bool { return p.MarkCount(X)-p.MarkCount(O) == int(p.toMove) }
