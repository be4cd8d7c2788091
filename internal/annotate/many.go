package annotate

import (
	"context"
	"iter"
	"sync"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/ordered"
)

const (
	// readAhead is how many games are read before their turn. Up to this many, the
	// progress of a run is known from its start.
	readAhead = 4096
	// heldBack is how many finished reviews may wait in memory for a slow one.
	heldBack = 256
)

// Task is a game of a run, with whatever the caller needs to present it.
type Task[T any] struct {
	Source T
	// Job is nil for a broken game, which only keeps its place in the order.
	Job    *Job
	Review Review
	// Err says why a job has no review.
	Err error
}

// Runner reviews many games at once.
type Runner[T any] struct {
	// Review is Run with an evaluator, here or elsewhere.
	Review func(context.Context, Job) (Review, error)
	// InFlight is the most games under review at once. With one, they go in order.
	InFlight int
	// Progress, if not nil, is given the number of finished games, the part of the
	// work that is done, which is negative until the input has ended, and the time so far.
	Progress func(games int, done float64, elapsed time.Duration)
}

// With returns the Review of a Runner that searches here.
func With(evaluator Evaluator) func(context.Context, Job) (Review, error) {
	return func(ctx context.Context, job Job) (Review, error) { return Run(ctx, evaluator, job), nil }
}

// Run yields the tasks in their own order, each with its review. When ctx ends it
// yields what is known of those that were begun. No review outlives it.
func (r Runner[T]) Run(ctx context.Context, tasks iter.Seq[*Task[T]]) iter.Seq[*Task[T]] {
	return func(yield func(*Task[T]) bool) {
		progress := &meter{report: r.Progress, started: time.Now()}
		review := func(ctx context.Context, task *Task[T]) *Task[T] {
			if task.Job != nil {
				task.Review, task.Err = r.review(ctx, *task.Job, progress)
			}
			return task
		}
		limits := ordered.Limits{InFlight: r.InFlight, Waiting: readAhead, Ahead: r.InFlight + heldBack}
		for _, task := range ordered.Map(ctx, limits, counted(tasks, progress), review) {
			if !yield(task) {
				return
			}
		}
	}
}

// counted tells the meter of each game that is read.
func counted[T any](tasks iter.Seq[*Task[T]], progress *meter) iter.Seq[*Task[T]] {
	return func(yield func(*Task[T]) bool) {
		for task := range tasks {
			if task.Job != nil {
				progress.change(func() { progress.read++ })
			}
			if !yield(task) {
				return
			}
		}
		progress.change(func() { progress.allRead = true })
	}
}

func (r Runner[T]) review(ctx context.Context, job Job, progress *meter) (Review, error) {
	reported := 0.0
	job.Progress = func(done float64) {
		progress.change(func() { progress.work += done - reported })
		reported = done
	}
	defer progress.change(func() {
		progress.work += 1 - reported
		progress.finished++
	})
	return r.Review(ctx, job)
}

// meter counts a run's games, and passes the counts on a few times a second.
type meter struct {
	report  func(games int, done float64, elapsed time.Duration)
	started time.Time

	mu             sync.Mutex
	read, finished int
	allRead        bool
	// work counts games too, and parts of those under review.
	work     float64
	reported time.Time
}

func (m *meter) change(apply func()) {
	const interval = 100 * time.Millisecond
	m.mu.Lock()
	defer m.mu.Unlock()
	apply()
	if m.report == nil || m.work == 0 || time.Since(m.reported) < interval {
		return
	}
	done := -1.0
	if m.allRead {
		done = m.work / float64(m.read)
	}
	m.report(m.finished, done, time.Since(m.started))
	m.reported = time.Now()
}
