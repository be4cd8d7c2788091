package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Worker takes jobs from a queue.
type Worker struct {
	*link
	solver  *solver.Solver
	slots   int
	execute func(ctx context.Context, j job, p game.Position, progress func(float64)) result

	// taking is held while shared entries go into the table, which may be freed once Run has returned.
	taking sync.Mutex

	turns, finished atomic.Uint64
	// running holds each attempt's context.CancelFunc, by its turn.
	running sync.Map
}

// NewWorker connects a worker that runs so many jobs at once. They share the
// solver, so each finds in its table what the earlier ones left.
func NewWorker(ctx context.Context, config Config, s *solver.Solver, slots int) (*Worker, error) {
	l, err := dial(ctx, config, "worker")
	if err != nil {
		return nil, err
	}
	w := &Worker{link: l, solver: s, slots: slots}
	w.execute = w.do
	return w, nil
}

// Address returns the server's URL without credentials.
func (w *Worker) Address() string { return w.address }

// Finished returns the number of jobs that were done.
func (w *Worker) Finished() uint64 { return w.finished.Load() }

// Run works until ctx ends, then hands back its jobs and disconnects. It outlasts
// a server that goes away, but not one that no longer lets it in.
func (w *Worker) Run(ctx context.Context) error {
	defer w.conn.Close()
	serving, stop := w.untilBroken(ctx)
	defer stop()

	if _, err := w.conn.Subscribe(workerSubjects+w.name, w.cancel); err != nil {
		return err
	}
	entries, err := w.conn.Subscribe(entrySubjects+"*", w.takeEntries)
	if err != nil {
		return err
	}
	defer w.stopTaking(entries)
	rollCall, err := w.conn.Subscribe(rollCallSubject, func(*nats.Msg) { w.announce(w.slots) })
	if err != nil {
		return err
	}
	var slots sync.WaitGroup
	for range w.slots {
		slots.Go(func() { w.serve(serving) })
	}
	for ; serving.Err() == nil; pause(serving, w.beat()) {
		w.announce(w.slots)
	}
	_ = rollCall.Unsubscribe()
	w.announce(0)
	slots.Wait()
	if ctx.Err() == nil {
		return context.Cause(w.broken)
	}
	return nil
}

// announce may fail unheeded, since the next beat says it again.
func (w *Worker) announce(slots int) {
	_ = w.conn.Publish(presenceSubject, encode(presence{Version: version, Worker: w.name, Slots: slots}))
}

func (w *Worker) cancel(msg *nats.Msg) {
	var a attempt
	if json.Unmarshal(msg.Data, &a) != nil {
		return
	}
	if cancel, ok := w.running.Load(a.Turn); ok {
		cancel.(context.CancelFunc)()
	}
}

// serve fetches one job at a time, so that none waits here while another worker idles.
func (w *Worker) serve(ctx context.Context) {
	for working := time.Now(); ctx.Err() == nil; {
		// The server may have come back without the queue.
		consumer, err := w.ensureQueue(ctx)
		for err == nil {
			if err = w.serveOne(ctx, consumer); err == nil {
				working = time.Now()
			}
		}
		idle := consumer != nil && (errors.Is(err, nats.ErrTimeout) || errors.Is(err, context.DeadlineExceeded))
		if idle || w.unsteadySince(working) {
			working = time.Now()
		} else if time.Since(working) > w.deadline() && ctx.Err() == nil {
			w.notifyOnce(fmt.Sprintf("cannot take jobs from %s: %v; trying again", w.address, explain(err)))
		}
		if !idle {
			pause(ctx, w.beat()/4)
		}
	}
}

func (w *Worker) serveOne(ctx context.Context, consumer jetstream.Consumer) error {
	// A fetch does not outlive a restart of the server, so it must not wait long.
	fetching, cancel := context.WithTimeout(ctx, 2*w.beat())
	defer cancel()
	msg, err := consumer.Next(jetstream.FetchContext(fetching))
	if err == nil {
		w.handle(ctx, msg)
	}
	return cmp.Or(err, ctx.Err())
}
