package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// assignment is a worker's side of one attempt. Acknowledgements go unchecked: a lost
// one makes the server hand the job out again, and the submitter then declines it.
type assignment struct {
	*Worker
	header
	msg      jetstream.Msg
	attempt  attempt
	progress atomic.Pointer[float64]
	// heard is when the submitter last replied.
	heard time.Time
}

func (w *Worker) handle(ctx context.Context, msg jetstream.Msg) {
	h, ok := readHeader(msg.Data())
	if !ok {
		w.notifyf("dropped a message that is not a job")
		_ = msg.Term()
		return
	}
	a := &assignment{Worker: w, header: h, msg: msg, attempt: attempt{w.name, w.turns.Add(1)}, heard: time.Now()}
	a.progress.Store(new(0.0))
	j, p, err := readJob(h, msg.Data())
	if err != nil {
		w.notifyf("refused a job: %v", err)
		a.deliver(ctx, report{State: failed, Error: "a worker refused the job: " + err.Error()})
		_ = msg.Term()
		return
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	w.running.Store(a.attempt.Turn, cancel)
	defer w.running.Delete(a.attempt.Turn)
	if a.deliver(ctx, report{State: working}) {
		a.deliver(ctx, a.work(running, cancel, j, p))
	}
	if ctx.Err() != nil {
		_ = msg.Nak()
	} else {
		_ = msg.Ack()
	}
}

// work runs the job, and meanwhile gives signs of life.
func (a *assignment) work(ctx context.Context, cancel func(), j job, p game.Position) report {
	outcome := make(chan report, 1)
	go func() { outcome <- a.run(ctx, j, p) }()
	ticker := time.NewTicker(a.beat())
	defer ticker.Stop()
	for {
		select {
		case r := <-outcome:
			return r
		case <-ticker.C:
			if stillWanted, sure := a.tell(report{State: working, Progress: *a.progress.Load()}); sure && !stillWanted {
				cancel()
			}
		}
	}
}

func (a *assignment) run(ctx context.Context, j job, p game.Position) (r report) {
	defer func() {
		if fault := recover(); fault != nil {
			a.notifyf("a job crashed: %v", fault)
			r = report{State: failed, Error: fmt.Sprintf("the job crashed on a worker: %v", fault)}
		}
	}()
	r = report{State: stopped, Result: encode(a.execute(ctx, j, p, func(done float64) { a.progress.Store(&done) }))}
	if ctx.Err() == nil {
		r.State = done
		a.finished.Add(1)
	}
	return r
}

// deliver repeats a report until it is sure whether the job is wanted.
func (a *assignment) deliver(ctx context.Context, r report) bool {
	for {
		if stillWanted, sure := a.tell(r); sure || ctx.Err() != nil {
			return stillWanted
		}
		pause(ctx, a.beat()/4)
	}
}

// tell sends a report once. It is sure of the reply, or that the submitter is gone.
func (a *assignment) tell(r report) (stillWanted, sure bool) {
	if time.Since(a.heard) >= a.beat()/2 {
		_ = a.msg.InProgress()
	}
	r.attempt, r.Number = a.attempt, a.Number
	reply, err := a.conn.Request(submitterSubjects+a.Submitter, encode(r), a.beat())
	switch {
	case err == nil:
		a.heard = time.Now()
		return string(reply.Data) == wanted, true
	case errors.Is(err, nats.ErrMaxPayload) && r.State != failed:
		return a.tell(report{State: failed, Error: "the result is larger than the server's max_payload"})
	case a.unsteadySince(time.Now().Add(-a.deadline())):
		// After a restart of the server, the submitter too needs time to come back.
		return false, false
	}
	return false, errors.Is(err, nats.ErrNoResponders) || time.Since(a.heard) > 2*a.deadline()
}
