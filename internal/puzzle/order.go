package puzzle

import (
	"context"
	"iter"
	"sync"
)

// aheadPerThread is how many finished jobs may wait behind a slow one.
const aheadPerThread = 8

type job[In, Out any] struct {
	input  In
	output chan Out
}

// inOrder works on several inputs at once, and yields them in their order. No work
// outlives the loop, but the loop does not wait for inputs that are slow to come.
func inOrder[In, Out any](ctx context.Context, threads int, inputs iter.Seq[In], work func(context.Context, In) Out) iter.Seq2[In, Out] {
	return func(yield func(In, Out) bool) {
		ctx, stop := context.WithCancel(ctx)
		var workers sync.WaitGroup
		defer workers.Wait()
		defer stop()
		waiting, begun := make(chan job[In, Out]), make(chan job[In, Out], aheadPerThread*threads)
		go handOut(ctx, inputs, waiting, begun)
		for range threads {
			workers.Go(func() {
				for j, ok := receive(ctx, waiting); ok; j, ok = receive(ctx, waiting) {
					j.output <- work(ctx, j.input)
				}
			})
		}
		for j, ok := receive(ctx, begun); ok && yield(j.input, <-j.output); {
			j, ok = receive(ctx, begun)
		}
	}
}

// handOut lists a job as begun only once a worker has it.
func handOut[In, Out any](ctx context.Context, inputs iter.Seq[In], waiting, begun chan<- job[In, Out]) {
	defer close(begun)
	for input := range inputs {
		j := job[In, Out]{input, make(chan Out, 1)}
		for _, to := range []chan<- job[In, Out]{waiting, begun} {
			select {
			case to <- j:
			case <-ctx.Done():
				return
			}
		}
	}
}

// receive still takes what is queued once ctx has ended.
func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
		if len(from) > 0 {
			value, ok = <-from
		}
	}
	return value, ok
}
