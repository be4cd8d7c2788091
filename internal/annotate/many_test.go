package annotate

import (
	"context"
	"iter"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// timedTasks yields a task for each number of seconds, and a broken game for 0.
func timedTasks(seconds ...int) iter.Seq[*Task[int]] {
	return func(yield func(*Task[int]) bool) {
		for i, n := range seconds {
			task := &Task[int]{Source: i}
			if n > 0 {
				task.Job = &Job{Budget: Budget{Game: time.Duration(n) * time.Second}}
			}
			if !yield(task) {
				return
			}
		}
	}
}

func waitOut(ctx context.Context, job Job) (Review, error) {
	select {
	case <-time.After(job.Budget.Game):
	case <-ctx.Done():
	}
	return Review{Interrupted: ctx.Err() != nil}, nil
}

func TestRunnerKeepsOrderAndSeatsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var order []int
		games, done, started := 0, 0.0, time.Now()
		runner := Runner[int]{Review: waitOut, InFlight: 2, Progress: func(g int, d float64, _ time.Duration) { games, done = g, d }}
		for task := range runner.Run(t.Context(), timedTasks(9, 1, 0, 2, 3)) {
			order = append(order, task.Source)
		}
		if took := time.Since(started); !slices.Equal(order, []int{0, 1, 2, 3, 4}) || took != 9*time.Second {
			t.Errorf("got %v after %v", order, took)
		}
		if games != 4 || done != 1 {
			t.Errorf("progress ended at %d games and %v", games, done)
		}
	})
}

func TestRunnerYieldsWhatWasBegunWhenInterrupted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		var interrupted []bool
		for task := range (Runner[int]{Review: waitOut, InFlight: 2}).Run(ctx, timedTasks(9, 1, 9, 9, 9)) {
			interrupted = append(interrupted, task.Review.Interrupted)
		}
		if !slices.Equal(interrupted, []bool{true, false, true}) {
			t.Errorf("interrupted: %v", interrupted)
		}
	})
}
