// Package match plays two players against each other from paired openings and
// says which is stronger. It knows nothing of processes or protocols.
package match

import (
	"context"
	"errors"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
)

// Line is a game so far: where it began, and the legal moves made since.
type Line struct {
	Start game.Position
	Moves []game.Move
}

// Position returns the position that the line leads to.
func (l Line) Position() game.Position { return variation.End(l.Start, l.Moves) }

// Player plays one side of one game. If it is an io.Closer, it is closed after the game.
type Player interface {
	// Move chooses a move in a game that is not over. It must return once ctx ends.
	Move(ctx context.Context, soFar Line) (game.Move, error)
}

// PlayerFunc makes a Player of a function.
type PlayerFunc func(ctx context.Context, soFar Line) (game.Move, error)

// Move calls f.
func (f PlayerFunc) Move(ctx context.Context, soFar Line) (game.Move, error) { return f(ctx, soFar) }

// Follower is a Player that cannot be told a position, and so has to make its
// moves of the opening itself.
type Follower interface {
	// Follow asks for the given move and returns the one made. Any other legal
	// move stands, and ends the opening.
	Follow(ctx context.Context, soFar Line, wanted game.Move) (game.Move, error)
}

// ErrIllegal is wrapped by a Player whose answer is not a move at all.
var ErrIllegal = errors.New("illegal move")

// Entrant is one of the two sides of a match.
type Entrant struct {
	Name string
	// New makes the Player for one game, and may be called from several goroutines.
	// An error forfeits the game.
	New func(ctx context.Context) (Player, error)
}

// Allowance says how long a player may take before it loses on time. A zero
// field sets no limit.
type Allowance struct {
	Move time.Duration
	// FirstTurn limits Entrant.New, and replaces Move on the player's first turn.
	FirstTurn time.Duration
	// Clocks, if set, replaces both for the moves that are timed. A clock may go Grace below zero.
	Clocks TimeControl
	Grace  time.Duration
}
