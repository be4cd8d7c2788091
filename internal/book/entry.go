package book

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
)

// Value is an expected score as a book keeps it, for the side that makes the move.
// It is an estimate even at the ends of its scale, since nobody checks a book's claims.
type Value uint16

// The values that only a proved result gets when a book is grown.
const (
	Lost  Value = 0
	Drawn Value = 32767
	Won         = 2 * Drawn
)

// ValueOf returns the value of an expected score from 0 to 1.
func ValueOf(expected float64) Value { return Value(math.Round(expected * float64(Won))) }

// Expected returns the expected score.
func (v Value) Expected() float64 { return float64(min(v, Won)) / float64(Won) }

// Entry is what a book holds of a position.
type Entry struct {
	// Depth and OwnNodes are those of the position's own search.
	Depth    int
	OwnNodes uint64
	// Nodes adds the searches of the positions further on.
	Nodes uint64
	// Values has the order of DistinctMoves, in the position's canonical form.
	Values []Value
}

// DistinctMoves returns the legal moves in groups that mirror each other. Groups,
// and the moves in them, have the order of Position.Moves.
func DistinctMoves(p game.Position) (groups [][]game.Move) {
	mirrors, groupOf := variation.Mirrors(&p), map[game.Move]int{}
	for _, move := range p.Moves() {
		if i, ok := groupOf[move]; ok {
			groups[i] = append(groups[i], move)
			continue
		}
		for _, s := range mirrors {
			groupOf[move.Transform(s)] = len(groups)
		}
		groups = append(groups, []game.Move{move})
	}
	return groups
}
