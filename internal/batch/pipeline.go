// Package batch solves a stream of positions: many at once, answered in input
// order, in memory that does not grow with the input.
package batch

import (
	"context"
	"iter"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	// The window is the rows that are read and not yet written. While one hard row
	// holds up the output, the other cores work through the rest of it.
	windowRows  = 8192
	windowBytes = 16 << 20

	// flushEvery is the longest that a written answer waits for later ones.
	flushEvery = 50 * time.Millisecond
)

// SolveFunc solves one position. When its context ends it returns what is known,
// or an error if that is nothing. Any other error is reported in the row's place.
type SolveFunc func(context.Context, game.Position, solver.Request) (solver.Analysis, error)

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

	// These are set before done is closed.
	analysis  solver.Analysis
	err       error
	abandoned bool
	done      chan struct{}
}

// slot is a row's place in the window. A bad row has no task.
type slot struct {
	row         Row
	task        *task
	toCanonical game.Symmetry
	repeat      bool
}

type run struct {
	Pipeline
	window chan *slot
	room   *semaphore.Weighted
	tasks  chan *task
}

// Run solves the rows and writes an answer for each. When ctx ends it writes what
// is known of the rows that were begun, and returns the context's error. No call
// of Solve outlives it, but it does not wait for rows that are slow to come.
func (p Pipeline) Run(ctx context.Context, rows iter.Seq[Row], sink Sink) error {
	r := run{
		Pipeline: p,
		window:   make(chan *slot, windowRows),
		room:     semaphore.NewWeighted(windowBytes),
		tasks:    make(chan *task, windowRows),
	}
	working, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()
	for range max(p.InFlight, 1) {
		workers.Go(func() { r.work(working) })
	}
	stopped := make(chan struct{})
	go func() {
		workers.Wait()
		close(stopped)
	}()
	go r.read(working, rows)

	if err := r.write(sink, stopped); err != nil {
		return err
	}
	if err := sink.Flush(); err != nil {
		return err
	}
	return ctx.Err()
}

func (r *run) read(ctx context.Context, rows iter.Seq[Row]) {
	seen := newMemory(recentTasks, costlyTasks)
	for row := range rows {
		s := &slot{row: row}
		if r.room.Acquire(ctx, s.weight()) != nil {
			return
		}
		if row.Err == nil {
			s.task, s.toCanonical, s.repeat = seen.taskFor(&s.row)
		}
		fresh := s.task != nil && !s.repeat
		r.Tracker.rowRead(fresh)
		if !send(ctx, r.window, s) || fresh && !send(ctx, r.tasks, s.task) {
			return
		}
	}
	r.Tracker.inputEnded()
	close(r.window)
}

func (s *slot) weight() int64 { return int64(min(s.row.size(), windowBytes)) }

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

func (r *run) work(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case t := <-r.tasks:
			r.solve(ctx, t)
		case <-ctx.Done():
		}
	}
}

func (r *run) solve(ctx context.Context, t *task) {
	request := r.Request
	request.Progress = r.Tracker.taskBegun(t)
	t.analysis, t.err = r.Solve(ctx, t.position, request)
	t.abandoned = t.err != nil && ctx.Err() != nil
	if request.Goal != solver.GoalMoves {
		t.analysis.Moves = nil
	}
	r.Tracker.taskEnded(t)
	close(t.done)
}

// write empties the window in order, until the input ends or it comes to a row
// that the stopped workers will never answer.
func (r *run) write(sink Sink, stopped <-chan struct{}) error {
	ticker := time.NewTicker(flushEvery)
	defer ticker.Stop()
	for {
		if len(r.window) == 0 {
			// Whoever sends the input may be waiting for these answers.
			if err := sink.Flush(); err != nil {
				return err
			}
		}
		s, ok := receive(r.window, stopped)
		if !ok {
			return nil
		}
		if answered, err := s.await(sink, ticker.C, stopped); !answered {
			return err
		}
		if err := sink.Write(s.answer()); err != nil {
			return err
		}
		r.room.Release(s.weight())
	}
}

// receive prefers a value that is ready to the news that no more will come.
func receive(window <-chan *slot, stopped <-chan struct{}) (*slot, bool) {
	select {
	case s, ok := <-window:
		return s, ok
	case <-stopped:
		if len(window) == 0 {
			return nil, false
		}
		return <-window, true
	}
}

// await reports whether the row has an answer, and flushes while it waits.
func (s *slot) await(sink Sink, tick <-chan time.Time, stopped <-chan struct{}) (bool, error) {
	for s.task != nil && !s.task.finished() {
		select {
		case <-s.task.done:
		case <-stopped:
			if !s.task.finished() {
				return false, nil
			}
		case <-tick:
			if err := sink.Flush(); err != nil {
				return false, err
			}
		}
	}
	return s.task == nil || !s.task.abandoned, nil
}

func (t *task) finished() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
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
