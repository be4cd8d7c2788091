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

// shift is a worker's side of one attempt. Acknowledgements go unchecked: a lost
// one makes the server hand the job out again, and the submitter then declines it.
type shift struct {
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
	s := &shift{Worker: w, header: h, msg: msg, attempt: attempt{w.name, w.turns.Add(1)}, heard: time.Now()}
	s.progress.Store(new(0.0))
	j, p, err := readJob(h, msg.Data())
	if err != nil {
		w.notifyf("refused a job: %v", err)
		s.deliver(ctx, report{State: failed, Error: "a worker refused the job: " + err.Error()})
		_ = msg.Term()
		return
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	w.running.Store(s.attempt.Turn, cancel)
	defer w.running.Delete(s.attempt.Turn)
	if s.deliver(ctx, report{State: working}) {
		s.deliver(ctx, s.work(running, cancel, j, p))
	}
	if ctx.Err() != nil {
		_ = msg.Nak()
	} else {
		_ = msg.Ack()
	}
}

// work runs the job, and meanwhile gives signs of life.
func (s *shift) work(ctx context.Context, cancel func(), j job, p game.Position) report {
	outcome := make(chan report, 1)
	go func() { outcome <- s.run(ctx, j, p) }()
	ticker := time.NewTicker(s.beat())
	defer ticker.Stop()
	for {
		select {
		case r := <-outcome:
			return r
		case <-ticker.C:
			if stillWanted, sure := s.tell(report{State: working, Progress: *s.progress.Load()}); sure && !stillWanted {
				cancel()
			}
		}
	}
}

func (s *shift) run(ctx context.Context, j job, p game.Position) (r report) {
	defer func() {
		if fault := recover(); fault != nil {
			s.notifyf("a job crashed: %v", fault)
			r = report{State: failed, Error: fmt.Sprintf("the job crashed on a worker: %v", fault)}
		}
	}()
	r = report{State: stopped, Result: s.execute(ctx, j, p, func(done float64) { s.progress.Store(&done) })}
	if ctx.Err() == nil {
		r.State = done
		s.finished.Add(1)
	}
	return r
}

// deliver repeats a report until it is sure whether the job is wanted.
func (s *shift) deliver(ctx context.Context, r report) bool {
	for {
		if stillWanted, sure := s.tell(r); sure || ctx.Err() != nil {
			return stillWanted
		}
		pause(ctx, s.beat()/4)
	}
}

// tell sends a report once. It is sure of the reply, or that the submitter is gone.
func (s *shift) tell(r report) (stillWanted, sure bool) {
	if time.Since(s.heard) >= s.beat()/2 {
		_ = s.msg.InProgress()
	}
	r.attempt, r.Number = s.attempt, s.Number
	reply, err := s.conn.Request(submitterSubjects+s.Submitter, encode(r), s.beat())
	switch {
	case err == nil:
		s.heard = time.Now()
		return string(reply.Data) == wanted, true
	case errors.Is(err, nats.ErrMaxPayload) && r.State != failed:
		return s.tell(report{State: failed, Error: "the result is larger than the server's max_payload"})
	case s.unsteadySince(time.Now().Add(-s.deadline())):
		// After a restart of the server, the submitter too needs time to come back.
		return false, false
	}
	return false, errors.Is(err, nats.ErrNoResponders) || time.Since(s.heard) > 2*s.deadline()
}
