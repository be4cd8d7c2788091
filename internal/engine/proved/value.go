package proved

import "github.com/uttt-analyze/uttt-analyze/game"

// Value is the bounds of a position, and a move that secures the lower one.
// NoMove means that every legal move does, or that the game is over.
type Value struct {
	Bounds
	Move game.Move
}

// Open returns the value of a position of which nothing is proved.
func Open() Value { return Unbounded().WithAnyMove() }

// With returns the bounds as secured by the move.
func (b Bounds) With(move game.Move) Value { return Value{b, move} }

// WithAnyMove returns bounds that every legal move secures.
func (b Bounds) WithAnyMove() Value { return Value{b, game.NoMove} }

// Merge returns what both values prove together.
func (v Value) Merge(other Value) Value {
	if other.Lower > v.Lower {
		v.Move = other.Move
	}
	v.Bounds = v.Bounds.Merge(other.Bounds)
	return v
}
