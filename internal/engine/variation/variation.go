// Package variation plays, checks and mirrors lines of moves.
package variation

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// End returns the position that a legal line leads to.
func End(p game.Position, line []game.Move) game.Position {
	for _, move := range line {
		p.Play(move)
	}
	return p
}

// Follow is End for a line that may not be legal.
func Follow(p game.Position, line []game.Move) (game.Position, error) {
	for ply, move := range line {
		if err := p.Check(move); err != nil {
			return p, fmt.Errorf("ply %d of the line is not allowed: %w", ply+1, err)
		}
		p.Play(move)
	}
	return p, nil
}

// Mirrors returns the symmetries that leave the position as it is, the identity first.
func Mirrors(p *game.Position) (mirrors []game.Symmetry) {
	for s := range game.Symmetries {
		if p.Transform(s) == *p {
			mirrors = append(mirrors, s)
		}
	}
	return mirrors
}

// Transform returns a copy of the line as the symmetry shows it.
func Transform(line []game.Move, symmetry game.Symmetry) []game.Move {
	if len(line) == 0 {
		return nil
	}
	moved := make([]game.Move, len(line))
	for i, move := range line {
		moved[i] = move.Transform(symmetry)
	}
	return moved
}
