package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// value returns the part of a proof that has a move behind it.
func (p Proof) value() proved.Value {
	if len(p.Line) == 0 {
		return proved.AtMost(p.Bounds.Upper).WithAnyMove()
	}
	return p.Bounds.With(p.Line[0])
}

// moveOf returns a move that secures the value's lower bound.
func moveOf(p *game.Position, v proved.Value) game.Move {
	if v.Move != game.NoMove {
		return v.Move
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

func (a archive) Recall(p *game.Position) proved.Value {
	proof, ok := a.store.Proof(*p)
	if !ok {
		return proved.Open()
	}
	return proof.value()
}

func (a archive) Keep(p *game.Position, v proved.Value, nodes uint64) {
	if !a.readOnly {
		a.store.SaveProof(*p, Proof{Bounds: v.Bounds, Line: []game.Move{moveOf(p, v)}, Nodes: nodes})
	}
}
