// Package ordered works on several inputs at once, and gives the results in the
// order of the inputs.
package ordered

import (
	"context"
	"iter"
	"sync"
	"time"
)

// patience is the longest that a loop waits for a result before Idle is called.
const patience = 50 * time.Millisecond

// Limits bounds how far the work runs ahead of the loop over its results.
type Limits struct {
	// InFlight is the most inputs that are worked on at once. With one, they go in order.
	InFlight int
	// Waiting is how many more inputs are read than may be begun.
	Waiting int
	// Ahead is how many inputs may be begun or done behind a slow one.
	Ahead int
	// Idle, if not nil, is called in the loop's goroutine when that has to wait for
	// input, or long for a result. It is the time to flush what the loop has written.
	Idle func()
}

type job[In, Out any] struct {
	input  In
	output Out
	done   chan struct{}
}

type run[In, Out any] struct {
	Limits
	// Each job goes to both queues: the loop's and the workers'.
	window, waiting chan *job[In, Out]
	// seats holds a token for each job that is begun and not yet yielded.
	seats chan struct{}
	// stopped is closed when no worker is left.
	stopped chan struct{}
}

// Map yields each input with the result of its work. When ctx ends it begins no
// more, and yields those that were begun. No work outlives the loop, but the loop
// does not wait for inputs that are slow to come.
func Map[In, Out any](ctx context.Context, limits Limits, inputs iter.Seq[In], work func(context.Context, In) Out) iter.Seq2[In, Out] {
	return func(yield func(In, Out) bool) {
		size := limits.Waiting + limits.Ahead
		r := &run[In, Out]{
			Limits: limits, window: make(chan *job[In, Out], size), waiting: make(chan *job[In, Out], size),
			seats: make(chan struct{}, limits.Ahead+1), stopped: make(chan struct{}),
		}
		ctx, stop := context.WithCancel(ctx)
		// Workers last, since a search is slow to grow a new stack.
		var workers sync.WaitGroup
		for range max(limits.InFlight, 1) {
			workers.Go(func() { r.work(ctx, work) })
		}
		go func() {
			workers.Wait()
			close(r.stopped)
		}()
		defer func() {
			stop()
			<-r.stopped
		}()
		go r.read(ctx, inputs)
		r.deliver(yield)
	}
}

func (r *run[In, Out]) read(ctx context.Context, inputs iter.Seq[In]) {
	defer close(r.waiting)
	for input := range inputs {
		j := &job[In, Out]{input: input, done: make(chan struct{})}
		if !send(ctx, r.window, j) || !send(ctx, r.waiting, j) {
			return
		}
	}
}

func (r *run[In, Out]) work(ctx context.Context, work func(context.Context, In) Out) {
	for send(ctx, r.seats, struct{}{}) {
		j, ok := receive(ctx.Done(), r.waiting)
		if !ok {
			<-r.seats
			return
		}
		j.output = work(ctx, j.input)
		close(j.done)
	}
}

// deliver empties the window in order, until the workers have stopped and it is
// empty or comes to a job that was never begun.
func (r *run[In, Out]) deliver(yield func(In, Out) bool) {
	var tick <-chan time.Time
	if r.Idle != nil {
		ticker := time.NewTicker(patience)
		defer ticker.Stop()
		tick = ticker.C
	}
	for {
		if r.Idle != nil && len(r.window) == 0 {
			r.Idle()
		}
		j, ok := receive(r.stopped, r.window)
		if !ok || !r.await(j, tick) || !yield(j.input, j.output) {
			return
		}
		<-r.seats
	}
}

func (r *run[In, Out]) await(j *job[In, Out], tick <-chan time.Time) bool {
	for !isClosed(j.done) {
		select {
		case <-j.done:
		case <-r.stopped:
			return isClosed(j.done)
		case <-tick:
			r.Idle()
		}
	}
	return true
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	if ctx.Err() != nil {
		return false
	}
	select {
	case to <- value:
		return true
	default:
	}
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

// receive prefers a value that is ready to the news that no more will come.
func receive[T any](ended <-chan struct{}, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
		return value, ok
	default:
	}
	select {
	case value, ok = <-from:
	case <-ended:
		select {
		case value, ok = <-from:
		default:
		}
	}
	return value, ok
}
