// Package protocol speaks UGI and CodinGame's turn protocol from both ends: as
// an engine that answers them, and as a referee that drives another program.
package protocol

import (
	"context"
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

// Searcher is what an engine needs of a solver.
type Searcher interface {
	BestMove(ctx context.Context, p game.Position, r solver.Request) solver.Analysis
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
	// Open makes a searcher. It is called again when an option changes.
	Open func(threads int, hashBytes int64) (Searcher, error)
}

// openWarm returns a searcher that will not spend a move's time on page faults.
func (e *Engine) openWarm() (Searcher, error) {
	searcher, err := e.Open(e.Threads, e.HashBytes)
	if err == nil {
		searcher.Warm()
	}
	return searcher, err
}

// lessOverhead shortens the time limit by the overhead, but by no more than half.
func (e *Engine) lessOverhead(limits solver.Limits) solver.Limits {
	limits.Time -= min(e.Overhead, limits.Time/2)
	return limits
}

// chosenMove returns the best move if it is among the allowed ones, else the
// first of them: an engine has to answer even if it was stopped at once.
func chosenMove(analysis solver.Analysis, allowed []game.Move) game.Move {
	if len(analysis.Line) > 0 && slices.Contains(allowed, analysis.Line[0]) {
		return analysis.Line[0]
	}
	return allowed[0]
}
