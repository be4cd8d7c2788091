package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// stuck returns a meddler that never finishes a job, and the signs that it has
// begun one and been stopped.
func stuck() (meddle meddler, begun, stopped chan struct{}) {
	begun, stopped = make(chan struct{}, 100), make(chan struct{}, 100)
	return func(ctx context.Context, _ *Worker, _ game.Position, run func() result) result {
		begun <- struct{}{}
		<-ctx.Done()
		stopped <- struct{}{}
		return run()
	}, begun, stopped
}

func TestWorkersAreKilledLeaveAndJoin(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	var deaths atomic.Int32
	for range 2 {
		jobs := 0
		q.worker(func(ctx context.Context, w *Worker, _ game.Position, run func() result) result {
			if jobs++; jobs < 4 {
				return run()
			}
			deaths.Add(1)
			return die(ctx, w)
		})
	}
	check := solveAll(t, q.submitter(nil, Options{JobNodes: 50}), endgames(t, 20))
	eventually(t, "both workers died", func() bool { return deaths.Load() == 2 })
	meddle, begun, _ := stuck()
	leave := q.worker(meddle)
	<-begun
	leave()
	q.worker(honest)
	check()
}

func TestAFrozenWorkersJobGoesToAnother(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	s := q.submitter(nil, Options{})
	check := solveAll(t, s, endgames(t, 5))

	// The frozen worker takes a job by hand, and keeps its connection open in silence.
	w, err := NewWorker(t.Context(), q.config, newSolver(t, nil), 1)
	if err != nil {
		t.Fatal(err)
	}
	defer w.conn.Close()
	consumer, err := w.ensureQueue(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	msg, err := consumer.Next(jetstream.FetchMaxWait(patience))
	if err != nil {
		t.Fatal(err)
	}
	h, _ := readHeader(msg.Data())
	frozen := &assignment{Worker: w, header: h, msg: msg, attempt: attempt{w.name, 1}}
	eventually(t, "the job was granted", func() bool { return frozen.deliver(t.Context(), report{State: working}) })

	q.worker(honest)
	check()
	j, p, _ := readJob(h, msg.Data())
	if frozen.deliver(t.Context(), frozen.run(t.Context(), j, p)) || frozen.deliver(t.Context(), report{State: working}) {
		t.Error("the job was still wanted of the thawed worker")
	}
}

func TestALongJobOutlastsTheDeadline(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	q.worker(func(ctx context.Context, _ *Worker, _ game.Position, run func() result) result {
		pause(ctx, 3*testDeadline)
		return run()
	})
	solveAll(t, q.submitter(nil, Options{}), endgames(t, 1))()
}

func TestTheServerRestartsDuringABatch(t *testing.T) {
	t.Parallel()
	for _, keepsFiles := range []bool{true, false} {
		t.Run(fmt.Sprint("keeps its files: ", keepsFiles), func(t *testing.T) {
			t.Parallel()
			q := newQueue(t)
			var jobs atomic.Int32
			restarted := make(chan struct{})
			for range 2 {
				q.worker(func(_ context.Context, _ *Worker, _ game.Position, run func() result) result {
					if jobs.Add(1) > 5 {
						<-restarted
					}
					return run()
				})
			}
			check := solveAll(t, q.submitter(nil, Options{JobNodes: 50}), endgames(t, 20))
			eventually(t, "the batch was under way", func() bool { return jobs.Load() > 5 })
			q.stop()
			close(restarted)
			if !keepsFiles {
				q.options.StoreDir = t.TempDir()
			}
			q.start()
			check()
		})
	}
}

func TestAPoisonJobIsAnErrorAndTheRestGoOn(t *testing.T) {
	t.Parallel()
	q, positions := newQueue(t), endgames(t, 7)
	poison, crash := positions[0], positions[1]
	for range mostLosses + 1 {
		q.worker(func(ctx context.Context, w *Worker, p game.Position, run func() result) result {
			switch p {
			case poison:
				return die(ctx, w)
			case crash:
				panic("out of luck")
			}
			return run()
		})
	}
	s := q.submitter(nil, Options{})
	check := solveAll(t, s, positions[2:])
	_, err := s.Solve(t.Context(), poison, solver.Request{})
	wantError(t, err, "5 workers in turn died or froze")
	_, err = s.Solve(t.Context(), crash, solver.Request{})
	wantError(t, err, "crashed on a worker: out of luck")
	check()
}

func TestAJobThatKillsTheLastWorkerDoesNotHang(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	q.worker(func(ctx context.Context, w *Worker, _ game.Position, _ func() result) result { return die(ctx, w) })
	_, err := q.submitter(nil, Options{Wait: 4 * testDeadline}).Solve(t.Context(), endgames(t, 1)[0], solver.Request{})
	wantError(t, err, "no worker is connected")
}

func TestNoWorkerAndNoServerAreExplained(t *testing.T) {
	t.Parallel()
	q, p := newQueue(t), endgames(t, 1)[0]
	s := q.submitter(nil, Options{Wait: testDeadline})
	_, err := s.Solve(t.Context(), p, solver.Request{})
	wantError(t, err, "no worker is connected to "+q.config.URL)

	if err := q.submitter(nil, Options{}).conn.Publish(presenceSubject, encode(presence{Version: 1, Worker: "old", Slots: 1})); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the other version was noticed", func() bool {
		_, err := s.Solve(t.Context(), p, solver.Request{})
		return err.Error() == fmt.Sprintf("no worker at %s speaks protocol version %d, but one speaks version 1", q.config.URL, version)
	})

	q.stop()
	eventually(t, "the connection fell", func() bool { return !s.conn.IsConnected() })
	_, err = s.Solve(t.Context(), p, solver.Request{})
	wantError(t, err, "no server answers")
	_, err = NewWorker(t.Context(), q.config, nil, 1)
	wantError(t, err, "start one with nats-server -js")
}

func TestJobsStopWithTheirSubmitter(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	meddle, begun, stopped := stuck()
	q.worker(meddle)
	var calls sync.WaitGroup
	defer calls.Wait()
	for _, killed := range []bool{false, true} {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		s := q.submitter(nil, Options{})
		calls.Go(func() {
			a, err := s.Solve(ctx, game.Start(game.Standard), solver.Request{})
			if killed && errors.Is(err, nats.ErrConnectionClosed) {
				return
			}
			if err != nil || a.Result() != solver.Unknown || len(a.Line) == 0 {
				t.Errorf("an interrupted call gave %v and %v", a.Value, err)
			}
		})
		if <-begun; killed {
			s.Close()
		} else {
			interrupt()
		}
		<-stopped
	}
	stream, err := q.submitter(nil, Options{}).js.Stream(t.Context(), streamName)
	if err != nil {
		t.Fatal(err)
	}
	eventually(t, "the queue emptied", func() bool {
		info, err := stream.Info(t.Context())
		return err == nil && info.State.Msgs == 0
	})
}
