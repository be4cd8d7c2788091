// Package solver proves and estimates the values of Ultimate Tic-Tac-Toe
// positions. Proofs and estimates come from separate searches and travel in
// separate fields: Value.Bounds holds only what is proved.
//
// Make a Solver with New, and give it a position and a Request. Solve proves,
// Evaluate values every move, BestMove plays, and Secure tests one claim. The first
// three return an Analysis. A Store, such as that of package tt/store, keeps costly
// results between runs.
package solver

import (
	"context"
	"runtime"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// Solver analyses positions. It is safe for concurrent use: calls share one
// table and Options.Threads cores, and a long call uses the cores that are idle.
//
// A call whose context ends, or that reaches a limit, returns what it knows by
// then. With one thread, no store, and no time limit, the same calls give the
// same answers on every run.
type Solver engine.Engine

// New returns a solver. Its table takes memory only as searches need it. It fails
// if the table cannot be had, or a network cannot be loaded.
func New(options Options) (*Solver, error) {
	if options.Threads <= 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	if options.HashBytes <= 0 {
		options.HashBytes = DefaultHashBytes
		if total := memory.Total(); total > 0 {
			options.HashBytes = min(options.HashBytes, total/2)
		}
	}
	inner := engine.Options{Threads: options.Threads, HashBytes: options.HashBytes, Observer: options.Observer}
	if options.Store != nil {
		inner.Store = innerStore{options.Store}
		inner.Bookmarks, _ = options.Store.(Bookmarks)
	}
	e, err := engine.New(inner)
	return (*Solver)(e), err
}

func (s *Solver) inner() *engine.Engine { return (*engine.Engine)(s) }

// Close frees the table. No call may be running. The store stays open.
func (s *Solver) Close() { s.inner().Close() }

// HashBytes returns the size that the table and the estimates' memo may grow to together. It is less than was asked
// for if the machine does not have that much.
func (s *Solver) HashBytes() int64 { return s.inner().HashBytes() }

// Warm takes all of the table's memory now, so that no timed search has to.
func (s *Solver) Warm() { s.inner().Warm() }

// Clear forgets all that earlier calls left in memory. No call may be running.
func (s *Solver) Clear() { s.inner().Clear() }

// Solve proves what the request's goal asks for. With a depth limit it looks
// only for wins and losses within that many plies. It does not search for
// estimates, and gives none for moves that the goal did not ask about once the
// result is proved: use Evaluate for those.
func (s *Solver) Solve(ctx context.Context, p game.Position, r Request) Analysis {
	return analysisOf(s.inClass(r.Class).Solve(ctx, p, r.inner()))
}

// Evaluate divides its time between proofs and an estimate of every move. The best is
// searched deeper than the others, unless the limits name a depth. It stops early once the request's goal is proved.
func (s *Solver) Evaluate(ctx context.Context, p game.Position, r Request) Analysis {
	return analysisOf(s.inClass(r.Class).Evaluate(ctx, p, r.inner()))
}

// BestMove spends all its effort on finding a move to play, and lists no other.
// It follows a win that the store knows. The request's goal plays no part.
func (s *Solver) BestMove(ctx context.Context, p game.Position, r Request) Analysis {
	return analysisOf(s.inClass(r.Class).BestMove(ctx, p, r.inner()))
}

// Secure proves that a side gets at least the given score, whoever is to move:
// 0 for no loss, WinIn(game.MaxPlies) for a win, or WinIn(n) for a win within n
// plies. If the side is to move, the move returned keeps the claim. It reports
// false if the claim is false or the context ends first.
//
// It answers at once for a position inside a proof that is still in the table.
func (s *Solver) Secure(ctx context.Context, p game.Position, side game.Side, least Score) (game.Move, bool) {
	return s.inner().Secure(ctx, p, side, proved.Score(least))
}
