package web

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// maxSearches leaves two of the six connections that a browser opens to a server for other requests.
	maxSearches = 4
	// slotWait lets a search that has just been cancelled make way.
	slotWait = time.Second
)

var errBusy = refusal{http.StatusTooManyRequests, fmt.Sprintf("%d searches are running already: close another tab of this page, or wait for it", maxSearches)}

// slots limits the searches in flight.
type slots struct{ free *semaphore.Weighted }

func newSlots() slots { return slots{semaphore.NewWeighted(maxSearches)} }

// take waits briefly for a slot, which the caller must release.
func (s slots) take(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, slotWait)
	defer cancel()
	if s.free.Acquire(ctx, 1) != nil {
		return errBusy
	}
	return nil
}

func (s slots) release() { s.free.Release(1) }

// close waits for every search to end, and lets no other begin.
func (s slots) close() { _ = s.free.Acquire(context.Background(), maxSearches) }
