// Package ordered works on several inputs at once, and gives the results in the
// order of the inputs.
package ordered

import (
	"context"
	"iter"
	"sync"
)

// Limits bounds how far the work runs ahead of the loop over its results.
type Limits struct {
	// InFlight is the most inputs that are worked on at once. With one, they go in order.
	InFlight int
	// Waiting is how many inputs are read before their turn.
	Waiting int
	// Ahead is how many inputs may be begun or done behind a slow one.
	Ahead int
}

type job[In, Out any] struct {
	input  In
	output chan Out
}

// Map yields each input with the result of its work. When ctx ends it begins no
// more, and yields those that were begun. No work outlives the loop, but the loop
// does not wait for inputs that are slow to come.
func Map[In, Out any](ctx context.Context, limits Limits, inputs iter.Seq[In], work func(context.Context, In) Out) iter.Seq2[In, Out] {
	return func(yield func(In, Out) bool) {
		ctx, stop := context.WithCancel(ctx)
		var workers sync.WaitGroup
		defer workers.Wait()
		defer stop()

		waiting, begun := make(chan In, limits.Waiting), make(chan job[In, Out], limits.Ahead)
		go read(ctx, inputs, waiting)
		workers.Go(func() {
			defer close(begun)
			seats := make(chan struct{}, max(limits.InFlight, 1))
			for send(ctx, seats, struct{}{}) {
				input, ok := receive(ctx, waiting)
				j := job[In, Out]{input, make(chan Out, 1)}
				if !ok || !send(ctx, begun, j) {
					return
				}
				workers.Go(func() {
					j.output <- work(ctx, input)
					<-seats
				})
			}
		})
		for j := range begun {
			if !yield(j.input, <-j.output) {
				return
			}
		}
	}
}

func read[In any](ctx context.Context, inputs iter.Seq[In], waiting chan<- In) {
	defer close(waiting)
	for input := range inputs {
		if !send(ctx, waiting, input) {
			return
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) bool {
	if ctx.Err() != nil {
		return false
	}
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}

func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
	}
	return value, ok
}
