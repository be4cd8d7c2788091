package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// mostLosses is how many workers may fall silent on one job before it is blamed.
const mostLosses = 5

// call is a submitter's side of one job. Submitter.mu guards it.
type call struct {
	outcome  chan report
	progress func(done float64)
	// holder is the attempt that is under way, if any.
	holder attempt
	// heard is when the job was last sent or reported on.
	heard time.Time
	// patience is how long after that a job that nobody holds is sent again.
	patience time.Duration
	losses   int
	// stopping says that the result so far will do.
	stopping bool
}

func (c *call) held() bool { return c.holder != attempt{} }

// call returns the one report that ends a job. If ctx ends first, the job is
// cancelled, and a review or a whole position gives its result so far.
func (s *Submitter) call(ctx context.Context, j job, progress func(float64)) (report, error) {
	c := &call{outcome: make(chan report, 1), progress: progress}
	j.header = header{Version: version, Submitter: s.name, Number: s.numbers.Add(1)}
	s.locked(func() { s.calls[j.Number] = c })
	defer s.locked(func() { delete(s.calls, j.Number) })
	ticker := time.NewTicker(s.beat() / 2)
	defer ticker.Stop()
	for ctx.Err() == nil {
		due, err := s.supervise(c)
		if due {
			err = s.send(ctx, c, j)
		}
		if err != nil {
			s.stop(c)
			return report{}, err
		}
		select {
		case r := <-c.outcome:
			if r.State == failed {
				return r, errors.New(r.Error)
			}
			return r, nil
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
	if s.stop(c) && j.Kind != askJob {
		select {
		case r := <-c.outcome:
			if r.State != failed {
				return r, nil
			}
		case <-time.After(s.beat()):
		}
	}
	return report{}, ctx.Err()
}

// supervise reports whether the job is due to be sent, for the first time or again.
func (s *Submitter) supervise(c *call) (due bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.broken.Err() != nil {
		return false, context.Cause(s.broken)
	}
	if c.held() && time.Since(c.heard) > s.deadline() {
		s.lose(c)
	}
	if c.losses >= mostLosses {
		return false, fmt.Errorf("%d workers in turn died or froze on this job", c.losses)
	}
	if err := s.checkWorkers(); err != nil && !c.held() {
		if c.losses > 0 {
			err = fmt.Errorf("each worker that took this job died or froze, and %w", err)
		}
		return false, err
	}
	// A server that restarts may have lost the job.
	return !c.held() && s.conn.IsConnected() && (time.Since(c.heard) >= c.patience || s.unsteadySince(c.heard)), nil
}

// lose gives up on a silent holder. The server hands the job out again about now.
func (s *Submitter) lose(c *call) {
	if !s.unsteadySince(c.heard) {
		c.losses++
	}
	s.release(c)
}

func (s *Submitter) release(c *call) {
	c.holder, c.heard, c.patience = attempt{}, time.Now(), s.beat()
}

// send fails once the server has refused every job for too long. A quota may be
// full only for the moment.
func (s *Submitter) send(ctx context.Context, c *call, j job) error {
	s.locked(func() { c.heard, c.patience = time.Now(), min(max(2*c.patience, s.deadline()), jobLifetime) })
	ctx, stop := s.untilBroken(ctx)
	defer stop()
	sending, cancel := context.WithTimeout(ctx, s.deadline())
	defer cancel()
	start := time.Now()
	// The client's own retries could outlast the deadline, and so hide the cause.
	_, err := s.js.Publish(sending, jobSubject, encode(j), jetstream.WithRetryAttempts(0))
	if err != nil && ctx.Err() == nil {
		// The server may have come back without the queue.
		_, queueErr := s.ensureQueue(ctx)
		err = fmt.Errorf("the queue at %s takes no jobs: %w", s.address, explain(cmp.Or(queueErr, err)))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil {
		c.patience = 0
	}
	if ctx.Err() != nil {
		return nil
	}
	if err == nil || s.unsteadySince(start) {
		s.refusals = trouble{}
		return nil
	}
	return s.endure(&s.refusals, err)
}

// stop cancels the job, and reports whether a worker had it.
func (s *Submitter) stop(c *call) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.stopping = true; c.held() {
		// If this is lost, the worker finds out from its next report.
		_ = s.conn.Publish(workerSubjects+c.holder.Worker, encode(c.holder))
	}
	return c.held()
}

func (s *Submitter) receive(msg *nats.Msg) {
	var r report
	reply := unwanted
	if json.Unmarshal(msg.Data, &r) != nil || !plainName.MatchString(r.Worker) {
		s.notifyOnce("dropped a message that is not a worker's report")
	} else if s.heed(r) {
		reply = wanted
	}
	_ = msg.Respond([]byte(reply)) // A worker that hears nothing asks again.
}

// heed takes in a report, and decides whether its sender should go on. The first
// finished result counts, even that of a worker that was given up for lost.
func (s *Submitter) heed(r report) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.calls[r.Number]
	switch {
	case c == nil:
	case r.State == done || r.State == failed || r.State == stopped && c.stopping:
		delete(s.calls, r.Number)
		c.outcome <- r
	case r.State == stopped && c.holder == r.attempt:
		s.release(c)
	case r.State == working && !c.stopping:
		return s.hold(c, r)
	}
	return false
}

func (s *Submitter) hold(c *call, r report) bool {
	if c.held() && c.holder != r.attempt {
		if time.Since(c.heard) < s.deadline()/2 {
			return false
		}
		if s.lose(c); c.losses >= mostLosses {
			return false
		}
	}
	c.holder, c.heard = r.attempt, time.Now()
	if c.progress != nil {
		c.progress(min(max(r.Progress, 0), 1))
	}
	return true
}

func (s *Submitter) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}
