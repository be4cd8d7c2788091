package reason

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// horizon is how many plies of an estimated line are trusted enough to speak of.
const horizon = 8

const centre = 4

// replay is a move's line, played out. The methods that put a fact into words
// also enter it in told, so that the words and the data cannot differ.
type replay struct {
	value           solver.Value
	mover, opponent game.Side
	notation        notation.Notation
	line            []game.Move
	// after[n] is the position after n plies of the line.
	after []game.Position
	falls []Fall
	told  Facts
}

func newReplay(p game.Position, v solver.MoveValue, n notation.Notation) *replay {
	r := &replay{value: v.Value, mover: p.ToMove(), opponent: p.ToMove().Other(), notation: n, line: v.Line, after: []game.Position{p}}
	switch {
	case len(v.Line) == 0:
		r.line = []game.Move{v.Move}
	case !v.Result().Settled():
		r.line = v.Line[:min(len(v.Line), horizon)]
	}
	for i, move := range r.line {
		side, open := p.ToMove(), !p.Decided().Has(move.Board())
		if p.Play(move); open && p.Decided().Has(move.Board()) {
			r.falls = append(r.falls, Fall{Board: move.Board(), Side: side, Tied: p.Tied().Has(move.Board()), Ply: i + 1})
		}
		r.after = append(r.after, p)
	}
	return r
}

func (r *replay) end() *game.Position { return &r.after[len(r.line)] }

func (r *replay) finished() bool { return r.end().Status() != game.Ongoing }

func (r *replay) endsAt(ply int) bool { return len(r.line) == ply && r.finished() }

// fallAt returns the board that a ply decides, if it decides one.
func (r *replay) fallAt(ply int) (Fall, bool) {
	if i := slices.IndexFunc(r.falls, func(f Fall) bool { return f.Ply == ply }); i >= 0 {
		return r.falls[i], true
	}
	return Fall{}, false
}

func (r *replay) winsBoardAt(ply int) bool {
	fall, ok := r.fallAt(ply)
	return ok && !fall.Tied
}

// untold returns the falls among the boards that the sentence has not named yet.
func (r *replay) untold(boards game.Mask) []Fall {
	return slices.DeleteFunc(slices.Clone(r.falls), func(f Fall) bool { return !boards.Has(f.Board) || slices.Contains(r.told.Falls, f) })
}

// gains returns the boards that a side wins in the line.
func (r *replay) gains(side game.Side) game.Mask { return r.end().Won(side) &^ r.after[0].Won(side) }

// madeBy returns a big line that the side has at the end, or else no boards.
func (r *replay) madeBy(side game.Side) game.Mask {
	for _, line := range game.Lines() {
		if line&^r.end().Claimed(side) == 0 {
			return line
		}
	}
	return 0
}

// newThreats returns the big lines that come within one board for the side, by the
// falls that have been told.
func (r *replay) newThreats(side game.Side) []BigLine {
	var fallen game.Mask
	for _, fall := range r.told.Falls {
		fallen |= 1 << fall.Board
	}
	var threats []BigLine
	for _, line := range game.Lines() {
		if missing := line &^ r.end().Claimed(side); missing.Count() == 1 && missing&r.end().Hopes(side) != 0 && line&fallen != 0 {
			threats = append(threats, BigLine{Side: side, Boards: line})
		}
	}
	return threats
}

// makesPair reports whether a ply gives its side two in a row, with room for the
// third, in an undecided board where it had none.
func (r *replay) makesPair(ply int) bool {
	side, board := r.after[ply-1].ToMove(), r.line[ply-1].Board()
	return !r.after[ply-1].Threats(side).Has(board) && r.after[ply].Threats(side).Has(board)
}

// blocks reports whether a ply takes the last cell with which the other side could
// win the board at once.
func (r *replay) blocks(ply int) bool {
	other, board := r.after[ply].ToMove(), r.line[ply-1].Board()
	return r.after[ply-1].Threats(other).Has(board) && !r.after[ply].Threats(other).Has(board) && !r.winsBoardAt(ply)
}

// wastesNext reports whether a ply sends the other side to a board that is already won.
func (r *replay) wastesNext(ply int) bool {
	p := &r.after[ply]
	return p.Forced() != game.Free && p.Decided().Has(p.Forced())
}

// canWinWhereSent reports whether the move sends the opponent to an undecided board
// that can still count for the opponent.
func (r *replay) canWinWhereSent() bool {
	p := &r.after[1]
	return p.Forced() != game.Free && (p.Hopes(r.opponent) &^ p.Decided()).Has(p.Forced())
}

// foothold counts the opponent's marks in such a board.
func (r *replay) foothold() int {
	if !r.canWinWhereSent() {
		return 0
	}
	return r.after[1].Marks(r.opponent, r.after[1].Forced()).Count()
}

// concessions reports what the side to move has to give away, if every one of its
// moves gives a free move or a board that the opponent can win at once.
func concessions(p *game.Position) (freeMove, board bool) {
	for _, move := range p.Moves() {
		switch next := p.After(move); {
		case next.Status() != game.Ongoing:
			return false, false
		case next.Forced() == game.Free:
			freeMove = true
		case next.Threats(next.ToMove()).Has(next.Forced()):
			board = true
		default:
			return false, false
		}
	}
	return freeMove, board
}
