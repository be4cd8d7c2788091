package solver

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// The exact searches speak of one attacker's win, and the rest of the solver of
// the side to move. This file translates.

func (b Bounds) negated() Bounds { return Bounds{-b.Upper, -b.Lower} }

// finalBounds returns the value of a finished game.
func finalBounds(p *game.Position) Bounds {
	switch p.Status() {
	case game.Drawn:
		return Bounds{}
	case game.WonBy(p.ToMove()):
		return Bounds{WinIn(0), WinIn(0)}
	default:
		return Bounds{LossIn(0), LossIn(0)}
	}
}

// boundsOf returns what a span proves for the side to move.
func boundsOf(span exact.Span, attacking bool) Bounds {
	b := Bounds{-topScore, 0}
	if span.Least <= game.MaxPlies {
		b.Upper = WinIn(int(span.Least))
	}
	if span.Wins() {
		b.Lower = WinIn(int(span.Most))
	}
	if !attacking {
		return b.negated()
	}
	return b
}

// spanOf returns what a proof says of an attacker's win.
func spanOf(proof Proof, attacking bool) exact.Span {
	b, span := proof.Bounds, exact.Span{Least: exact.Never, Most: exact.Never, Move: game.NoMove}
	if len(proof.Line) > 0 {
		span.Move = proof.Line[0]
	} else {
		b.Lower = -topScore // a span needs the move behind the mover's bound
	}
	if !attacking {
		b = b.negated()
	}
	if b.Upper > 0 {
		span.Least = uint8(b.Upper.plies())
	}
	if b.Lower > 0 {
		span.Most = uint8(b.Lower.plies())
	}
	return span
}

// moveOf returns a move that reaches the lower bound of boundsOf.
func moveOf(p *game.Position, span exact.Span) game.Move {
	if span.Move != game.NoMove {
		return span.Move
	}
	// Any move will do, but a line reads better without a blunder.
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		if cells := tactics.Candidates(p, boards.First()); cells != 0 {
			return game.NewMove(boards.First(), cells.First())
		}
	}
	return tactics.AnyMove(p)
}

// archive lets the exact searches use the store.
type archive struct {
	store    Store
	readOnly bool
}

func (a archive) Recall(p *game.Position, attacker game.Side) exact.Span {
	proof, ok := a.store.Proof(*p)
	if !ok {
		return exact.Open()
	}
	return spanOf(proof, p.ToMove() == attacker)
}

func (a archive) Keep(p *game.Position, attacker game.Side, span exact.Span, nodes uint64) {
	if a.readOnly {
		return
	}
	a.store.SaveProof(*p, Proof{Bounds: boundsOf(span, p.ToMove() == attacker), Line: []game.Move{moveOf(p, span)}, Nodes: nodes})
}
