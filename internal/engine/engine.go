// Package engine decides which search runs when, on which threads, and what goes
// to the store. Package solver is its facade, and documents what the calls promise.
//
// A call is a job: its limits, clock and threads. It works on a root: the position
// and what is known of each move.
package engine

import (
	"context"
	"hash/maphash"
	"sync"
	"sync/atomic"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Engine analyses positions. It is safe for concurrent use.
type Engine struct {
	*core
	// delegate, if set, does the exact searches.
	delegate Delegate
	group    Group
}

// core is what an engine shares with its views.
type core struct {
	hash
	store      Store
	bookmarks  Bookmarks
	observer   Observer
	threads    int32
	thresholds Thresholds
	// secret makes the salts of groups.
	secret maphash.Seed
	claims effort.Claims
	epoch  atomic.Pointer[epoch]

	// busy counts the threads at work, in all calls.
	busy atomic.Int32
	// unagedNodes is the work done since the table was last aged.
	unagedNodes atomic.Uint64
	// askedNodes is the work of all calls of Ask. They are parts of large proofs, so the table grows with their sum.
	askedNodes atomic.Uint64
	// playedNodes is the work of all searches for a move to play.
	playedNodes atomic.Uint64

	idleLock sync.Mutex
	idle     []*thread
}

// Options configures an Engine. The interfaces may be nil.
type Options struct {
	Threads   int
	HashBytes int64
	Store     Store
	Bookmarks Bookmarks
	Observer  Observer
}

// Thresholds say when something is worth its time.
type Thresholds struct {
	// PollNodes is how often a search looks at the clock, and for idle cores.
	PollNodes uint64
	// Costly is the time from which a call's results are stored.
	Costly time.Duration
	// CheckpointNodes is the size from which a part of a proof is stored. It is
	// what an interruption can cost at each ply.
	CheckpointNodes uint64
	// BookmarkGap is the least work between two bookmarks.
	BookmarkGap uint64
}

// New returns an engine. Its table takes memory only as searches need it.
func New(options Options) (*Engine, error) {
	hash, err := newHash(options.HashBytes, options.Threads)
	if err != nil {
		return nil, err
	}
	e := &Engine{core: &core{
		hash: hash, store: options.Store, bookmarks: options.Bookmarks, observer: options.Observer,
		threads: int32(options.Threads), secret: maphash.MakeSeed(),
		thresholds: Thresholds{PollNodes: 512, Costly: 50 * time.Millisecond, CheckpointNodes: 20_000, BookmarkGap: leastBookmarkGap},
	}}
	e.epoch.Store(new(epoch))
	return e, nil
}

// Thresholds lets a test lower them before the first call.
func (e *Engine) Thresholds() *Thresholds { return &e.thresholds }

// Solve proves what the request's goal asks for.
func (e *Engine) Solve(ctx context.Context, p game.Position, request Request) Analysis {
	return e.analyse(ctx, p, request, (*root).solve)
}

// Evaluate divides its time between proofs and an estimate of every move.
func (e *Engine) Evaluate(ctx context.Context, p game.Position, request Request) Analysis {
	return e.analyse(ctx, p, request, (*root).evaluate)
}

// BestMove spends all its effort on finding a move to play, and lists no other.
func (e *Engine) BestMove(ctx context.Context, p game.Position, request Request) Analysis {
	return e.analyse(ctx, p, request, (*root).choose)
}

// Secure proves that a side gets at least the given score.
func (e *Engine) Secure(ctx context.Context, p game.Position, side game.Side, least proved.Score) (move game.Move, holds bool) {
	e.call(ctx, &p, Limits{}, func(j *job) { move, holds, _ = j.secure(&p, side, least) })
	return move, holds
}

func (e *Engine) analyse(ctx context.Context, p game.Position, request Request, work func(*root)) (a Analysis) {
	if p.Status() != game.Ongoing {
		return Analysis{Position: p, Value: valueOf(proved.Exactly(proved.Final(&p)), 0)}
	}
	e.call(ctx, &p, request.Limits, func(j *job) {
		r := newRoot(j, p, request)
		work(r)
		if a = r.conclude(); j.bookmark != nil && !j.void() {
			j.bookmark.close(r.goalMet())
		}
	})
	return a
}
