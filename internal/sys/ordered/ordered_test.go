package ordered

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkStaysWithinItsLimitsAndEndsWithTheLoop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var begun, running atomic.Int32
		sleep := func(ctx context.Context, seconds int) int {
			begun.Add(1)
			running.Add(1)
			defer running.Add(-1)
			select {
			case <-time.After(time.Duration(seconds) * time.Second):
			case <-ctx.Done():
			}
			return -seconds
		}
		var results []int
		for _, result := range Map(t.Context(), Limits{InFlight: 2, Ahead: 3}, slices.Values([]int{9, 1, 2, 3, 50, 60, 70}), sleep) {
			if len(results) == 0 && begun.Load() != 4 {
				t.Errorf("%d inputs were begun while the first held up the loop", begun.Load())
			}
			if results = append(results, result); len(results) == 4 {
				break
			}
		}
		if !slices.Equal(results, []int{-9, -1, -2, -3}) || running.Load() != 0 {
			t.Errorf("got %v, with %d still running", results, running.Load())
		}
	})
}
