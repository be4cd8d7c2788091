package annotate

import (
	"context"
	"iter"
	"sync"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/ordered"
)

// readAhead is how many games are read before their turn. Up to this many, the
// progress of a run is known from its start.
const readAhead = 4096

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
	// Progress, if not nil, is given the number of finished games and the part of
	// the work that is done, which is negative until the input has ended.
	Progress func(games int, done float64)
}

// Run yields the tasks in their own order, each with its review. When ctx ends it
// yields what is known of those that were begun. No review outlives it.
func (r Runner[T]) Run(ctx context.Context, tasks iter.Seq[*Task[T]]) iter.Seq[*Task[T]] {
	return func(yield func(*Task[T]) bool) {
		progress := &tally{report: r.Progress}
		review := func(ctx context.Context, task *Task[T]) *Task[T] {
			if task.Job != nil {
				task.Review, task.Err = r.review(ctx, *task.Job, progress)
			}
			return task
		}
		limits := ordered.Limits{InFlight: r.InFlight, Waiting: readAhead, Ahead: readAhead}
		for _, task := range ordered.Map(ctx, limits, tallied(tasks, progress), review) {
			if !yield(task) {
				return
			}
		}
	}
}

// tallied counts the games as they are read.
func tallied[T any](tasks iter.Seq[*Task[T]], progress *tally) iter.Seq[*Task[T]] {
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

func (r Runner[T]) review(ctx context.Context, job Job, progress *tally) (Review, error) {
	counted := 0.0
	job.Progress = func(done float64) {
		progress.change(func() { progress.work += done - counted })
		counted = done
	}
	defer progress.change(func() {
		progress.work += 1 - counted
		progress.finished++
	})
	return r.Review(ctx, job)
}

// tally counts a run's games, and passes the counts on a few times a second.
type tally struct {
	report func(games int, done float64)

	mu             sync.Mutex
	read, finished int
	allRead        bool
	// work counts games too, and parts of those under review.
	work     float64
	reported time.Time
}

func (t *tally) change(apply func()) {
	const interval = 100 * time.Millisecond
	t.mu.Lock()
	defer t.mu.Unlock()
	apply()
	if t.report == nil || t.work == 0 || time.Since(t.reported) < interval {
		return
	}
	done := -1.0
	if t.allRead {
		done = t.work / float64(t.read)
	}
	t.report(t.finished, done)
	t.reported = time.Now()
}
