// Package batch solves a stream of positions: many at once, answered in input
// order, in memory that does not grow with the input.
package batch

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/ordered"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	// The window is the rows that are read and not yet written. While one hard row
	// holds up the output, the other cores work through the rest of it.
	windowRows  = 8192
	windowBytes = 16 << 20
)

// SolveFunc solves one position. When its context ends it returns what is known,
// or an error if that is nothing. Any other error is reported in the row's place.
type SolveFunc func(context.Context, game.Position, solver.Request) (solver.Analysis, error)

// FatalError is a failure of a SolveFunc that ends the batch.
type FatalError struct{ Cause error }

func (e FatalError) Error() string { return e.Cause.Error() }
func (e FatalError) Unwrap() error { return e.Cause }

// Answer is a row with what was found for it, unless the row's Err is set.
type Answer struct {
	Row
	Analysis solver.Analysis
	// Repeat says that an earlier row held this position or a mirror image of it.
	Repeat bool
	// Extra holds what a command adds to the output: see Layout.Extra.
	Extra []table.Field
}

// Sink takes answers in input order, from one goroutine.
type Sink interface {
	Write(*Answer) error
	Flush() error
}

// Pipeline says how a batch is solved.
type Pipeline struct {
	Solve   SolveFunc
	Request solver.Request
	// InFlight is the most calls of Solve that run at once. With one, they come in
	// input order.
	InFlight int
	// Tracker, if not nil, follows the run.
	Tracker *Tracker
}

// task is the work on one position, which all the rows that repeat it share.
type task struct {
	position game.Position
	// toCanonical turns the position into the form that its mirror images share.
	toCanonical game.Symmetry
	line        int
	notation    notation.Notation

	// These are set before done.
	analysis  solver.Analysis
	err       error
	abandoned bool
	done      atomic.Bool
}

// slot is a row's place in the window. A bad row has no task.
type slot struct {
	row         Row
	task        *task
	toCanonical game.Symmetry
	repeat      bool
}

// Run solves the rows and writes an answer for each. When ctx ends it writes what
// is known of the rows that were begun, and returns the context's error. No call
// of Solve outlives it, but it does not wait for rows that are slow to come.
func (p Pipeline) Run(ctx context.Context, rows iter.Seq[Row], sink Sink) error {
	working, stop := context.WithCancel(ctx)
	defer stop()
	var failure error
	// Whoever sends the input may be waiting for the answers so far.
	flush := func() {
		if failure = cmp.Or(failure, sink.Flush()); failure != nil {
			stop()
		}
	}
	room := semaphore.NewWeighted(windowBytes)
	limits := ordered.Limits{InFlight: p.InFlight, Ahead: windowRows, Idle: flush}
	for s := range ordered.Map(working, limits, p.slots(working, rows, room), p.solve) {
		if failure != nil || s.task != nil && s.task.abandoned {
			break
		}
		answer := s.answer()
		if _, fatal := errors.AsType[FatalError](answer.Err); fatal {
			failure = answer.Err
			break
		}
		if err := sink.Write(answer); err != nil {
			return err
		}
		room.Release(s.weight())
	}
	flush()
	return cmp.Or(failure, ctx.Err())
}

// slots gives each row its task, once the window has room for it.
func (p Pipeline) slots(ctx context.Context, rows iter.Seq[Row], room *semaphore.Weighted) iter.Seq[*slot] {
	return func(yield func(*slot) bool) {
		seen := newMemory(recentTasks, costlyTasks)
		for row := range rows {
			s := &slot{row: row}
			if room.Acquire(ctx, s.weight()) != nil {
				return
			}
			if row.Err == nil {
				s.task, s.toCanonical, s.repeat = seen.taskFor(&s.row)
			}
			if p.Tracker.rowRead(s.isFresh()); !yield(s) {
				return
			}
		}
		p.Tracker.inputEnded()
	}
}

// isFresh is false for a repeat, whose task an earlier row has finished by the time that its own turn comes.
func (s *slot) isFresh() bool { return s.task != nil && !s.repeat }

func (s *slot) weight() int64 { return int64(min(s.row.size(), windowBytes)) }

func (p Pipeline) solve(ctx context.Context, s *slot) (none struct{}) {
	if !s.isFresh() {
		return none
	}
	t, request := s.task, p.Request
	request.Progress = p.Tracker.taskBegun(t)
	t.analysis, t.err = p.Solve(ctx, t.position, request)
	t.abandoned = t.err != nil && ctx.Err() != nil
	if request.Goal != solver.GoalMoves {
		t.analysis.Moves = nil
	}
	p.Tracker.taskEnded(t)
	t.done.Store(true)
	return none
}

func (s *slot) answer() *Answer {
	answer := &Answer{Row: s.row, Repeat: s.repeat}
	switch {
	case s.task == nil:
	case s.task.err != nil:
		answer.Err = s.task.err
	case s.repeat:
		answer.Analysis = s.task.analysisFor(s.row.Position, s.toCanonical)
	default:
		answer.Analysis = s.task.analysis
	}
	return answer
}
