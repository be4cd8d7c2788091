// Package reference is what tests hold the fast code against: minimax with no
// pruning and no hashing, and seeded random positions.
package reference

import (
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Top is the value of a game that is already won.
const Top = 100

// Minimax remembers the exact values of whole positions.
type Minimax map[game.Position]int

// Value is for the side to move: Top−n wins in n plies, 0 draws, and n−Top loses in n.
func (m Minimax) Value(p game.Position) int {
	switch p.Status() {
	case game.Drawn:
		return 0
	case game.WonBy(p.ToMove()):
		return Top
	case game.WonBy(p.ToMove().Other()):
		return -Top
	default:
	}
	best, known := m[p]
	if !known {
		best = -Top
		for _, move := range p.Moves() {
			best = max(best, m.MoveValue(p, move))
		}
		m[p] = best
	}
	return best
}

// MoveValue is for the side that makes the move, and counts the move as a ply.
func (m Minimax) MoveValue(p game.Position, move game.Move) int {
	value := -m.Value(p.After(move))
	switch {
	case value > 0:
		return value - 1
	case value < 0:
		return value + 1
	}
	return 0
}

// Game returns every position of a random game, the finished one last.
func Game(random *rand.Rand, rules game.Rules) []game.Position {
	p := game.Start(rules)
	positions := []game.Position{p}
	for p.Status() == game.Ongoing {
		moves := p.Moves()
		p.Play(moves[random.IntN(len(moves))])
		positions = append(positions, p)
	}
	return positions
}

// Endgame returns the first position of a random game that has at most so many
// playable cells left. It is ongoing.
func Endgame(random *rand.Rand, rules game.Rules, cells int) game.Position {
	for {
		for _, p := range Game(random, rules) {
			room := 0
			for board := range 9 {
				if !p.Shut().Has(board) {
					room += p.Empty(board).Count()
				}
			}
			if room <= cells && p.Status() == game.Ongoing {
				return p
			}
		}
	}
}
