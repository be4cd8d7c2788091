// Package protocol speaks UGI and CodinGame's turn protocol from both ends: as
// an engine that answers them, and as a referee that drives another program.
package protocol

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// The names of the protocols.
const (
	UGI       = "ugi"
	CodinGame = "codingame"
)

// Names returns the names of the protocols, the default first.
func Names() []string { return []string{UGI, CodinGame} }

// UsualRules returns the rules that other programs play under a protocol.
func UsualRules(protocol string) game.Rules {
	if protocol == CodinGame {
		return game.CodinGame
	}
	return game.Standard
}

// DefaultMoveTime is CodinGame's, and serves wherever no limit is given.
const DefaultMoveTime = 100 * time.Millisecond

// Searcher is what an engine needs of a solver.
type Searcher interface {
	BestMove(ctx context.Context, p game.Position, r solver.Request) solver.Analysis
	Evaluate(ctx context.Context, p game.Position, r solver.Request) solver.Analysis
	Solve(ctx context.Context, p game.Position, r solver.Request) solver.Analysis
	Warm()
	Clear()
	Close()
}

// Engine describes the playing end of a protocol.
type Engine struct {
	Name  string
	Rules game.Rules
	// Limits caps the search for every move.
	Limits solver.Limits
	// Overhead is kept back from the time for a move, for the answer to arrive.
	Overhead  time.Duration
	Threads   int
	HashBytes int64
	// OwnBook lets the searcher play from its opening book.
	OwnBook bool
	// Open makes a searcher. It is called again when an option changes.
	Open func(threads int, hashBytes int64) (Searcher, error)
}

// Serve answers the protocol of that name.
func (e Engine) Serve(ctx context.Context, protocol string, input io.Reader, output io.Writer) error {
	if protocol == UGI {
		return e.ServeUGI(ctx, input, output)
	}
	e.Limits = cmp.Or(e.Limits, solver.Limits{Time: DefaultMoveTime})
	return e.ServeCodinGame(ctx, input, output)
}

// lessOverhead shortens the time limit by the overhead, but by no more than half.
func (e *Engine) lessOverhead(limits solver.Limits) solver.Limits {
	limits.Time -= min(e.Overhead, limits.Time/2)
	return limits
}

// chosenMove returns the first move of a line if it is among the allowed ones, else the
// first of them: an engine has to answer even if it was stopped at once.
func chosenMove(line []game.Move, allowed []game.Move) game.Move {
	if len(line) > 0 && slices.Contains(allowed, line[0]) {
		return line[0]
	}
	return allowed[0]
}
