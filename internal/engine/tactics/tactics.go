// Package tactics answers what can be known of a position without a search.
// Every answer is a proof under every rule set. Positions must be ongoing.
package tactics

import "github.com/uttt-analyze/uttt-analyze/game"

// Deciders returns the boards in which one mark would win the game for the side.
func Deciders(p *game.Position, s game.Side) game.Mask {
	return p.Threats(s) & p.Claimed(s).Completions()
}

// CanWinNow reports whether the side to move can make a big line by winning a board.
func CanWinNow(p *game.Position) bool { return Deciders(p, p.ToMove())&p.Playable() != 0 }

// WinningMove returns the move behind CanWinNow, which must hold.
func WinningMove(p *game.Position) game.Move {
	board := (Deciders(p, p.ToMove()) & p.Playable()).First()
	return game.NewMove(board, Captures(p, board).First())
}

// Captures returns the cells with which the side to move would win the board.
func Captures(p *game.Position, board int) game.Mask {
	if !p.Threats(p.ToMove()).Has(board) {
		return 0
	}
	return p.Marks(p.ToMove(), board).Completions() & p.Empty(board)
}

// Candidates returns the cells of a playable board that are worth a look. Each
// empty cell left out lets the opponent win at once. CanWinNow must be false.
func Candidates(p *game.Position, board int) game.Mask {
	return CandidatesGiven(p, board, Deciders(p, p.ToMove().Other()))
}

// CandidatesGiven is Candidates for a danger that may hold the opponent's Clinchers too.
func CandidatesGiven(p *game.Position, board int, danger game.Mask) game.Mask {
	me, empty := p.ToMove(), p.Empty(board)
	if danger == 0 {
		return empty
	}
	theirs := p.Marks(me.Other(), board)
	threatened := theirs.Completions() & empty
	if threatened == 0 {
		threatened = Spoilers(p.Rules(), theirs, p.Marks(me, board))
	}
	return SafeCells(p.Rules(), board, empty, Captures(p, board), threatened, p.Shut(), danger)
}

// SafeCells is CandidatesGiven a danger of at least one board. Captures are the cells that win this board
// for the mover, and threatened those that the opponent needs in it. They count only if it is the one.
func SafeCells(rules game.Rules, board int, empty, captures, threatened, shut, danger game.Mask) game.Mask {
	// A board's last cell can tie it, and where that counts, end the game first.
	if rules.TiesCountForBoth() && empty&(empty-1) == 0 {
		return empty
	}
	here := game.Mask(1) << (board & 15)
	if elsewhere := danger &^ here; elsewhere != 0 {
		return empty &^ (elsewhere | shut)
	}
	// The only danger is in this board. A move that wins the board or takes the
	// opponent's one winning cell ends it; any other must not let them in.
	if threatened&(threatened-1) == 0 {
		captures |= threatened
	}
	return empty&^(here|shut) | captures
}

// Doomed reports whether there are no Candidates at all, so that the side to
// move loses in two plies. CanWinNow must be false.
func Doomed(p *game.Position) bool {
	if Deciders(p, p.ToMove().Other()) == 0 {
		return false
	}
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		if Candidates(p, boards.First()) != 0 {
			return false
		}
	}
	return true
}

// CannotWin reports whether no sequence of moves ends in a win for the side.
func CannotWin(p *game.Position, s game.Side) bool {
	return TooFewHopes(p.Rules(), p.Hopes(s), p.Claimed(s.Other()))
}

// TooFewHopes reports whether a side cannot win with these boards at most.
func TooFewHopes(rules game.Rules, hopes, theirClaims game.Mask) bool {
	return !hopes.HasLine() && (rules != game.CodinGame || hopes.Count() <= theirClaims.Count())
}

// MustWin reports whether every sequence of moves ends in a win for the side,
// which a count of boards can bring about.
func MustWin(p *game.Position, s game.Side) bool {
	hopes := p.Hopes(s.Other())
	return p.Rules() == game.CodinGame && !hopes.HasLine() && p.Claimed(s).Count() > hopes.Count()
}

// AnyMove returns the first legal move.
func AnyMove(p *game.Position) game.Move {
	board := p.Playable().First()
	return game.NewMove(board, p.Empty(board).First())
}
