package cluster

import (
	"context"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	// testDeadline keeps the tests short. A slow machine that misses it only has a job sent twice.
	testDeadline = 500 * time.Millisecond
	// patience is how long a test waits for what must happen.
	patience = 2 * time.Minute
)

// queue is a real server on the loopback interface.
type queue struct {
	t       testing.TB
	options server.Options
	server  *server.Server
	config  Config

	mu    sync.Mutex
	notes []string
}

func newQueue(t testing.TB, adjust ...func(*server.Options)) *queue {
	t.Helper()
	q := &queue{t: t, options: server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoLog: true, NoSigs: true}}
	for _, change := range adjust {
		change(&q.options)
	}
	q.start()
	t.Cleanup(q.stop)
	q.options.Port = q.server.Addr().(*net.TCPAddr).Port
	q.config = Config{URL: q.server.ClientURL(), Deadline: testDeadline, Notify: func(message string) {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.notes = append(q.notes, message)
	}}
	return q
}

func (q *queue) start() {
	q.t.Helper()
	s, err := server.NewServer(q.options.Clone())
	if err != nil {
		q.t.Fatal(err)
	}
	q.server = s
	if s.Start(); !s.ReadyForConnections(patience) {
		q.t.Fatal("the server did not start")
	}
}

func (q *queue) stop() {
	q.server.Shutdown()
	q.server.WaitForShutdown()
}

func (q *queue) said() string {
	q.mu.Lock()
	defer q.mu.Unlock()
	return strings.Join(q.notes, "\n")
}

func newSolver(t testing.TB, store solver.Store) *solver.Solver {
	t.Helper()
	return solvertest.New(t, solver.Options{Threads: 1, HashBytes: 16 << 20, Store: store})
}

// meddler stands between a worker and its job, which it may run.
type meddler func(ctx context.Context, w *Worker, p game.Position, run func() result) result

func honest(_ context.Context, _ *Worker, _ game.Position, run func() result) result { return run() }

// die is what the server and the submitter see of a killed process.
func die(ctx context.Context, w *Worker) result {
	w.conn.Close()
	<-ctx.Done()
	return result{}
}

// worker starts a worker, and returns the function that makes it leave.
func (q *queue) worker(meddle meddler) (leave func()) {
	q.t.Helper()
	return q.runWorker(meddle).leave
}

type runningWorker struct {
	*Worker
	leave func()
}

func (q *queue) runWorker(meddle meddler) runningWorker {
	q.t.Helper()
	w, err := NewWorker(q.t.Context(), q.config, newSolver(q.t, nil), 1)
	if err != nil {
		q.t.Fatal(err)
	}
	execute := w.execute
	w.execute = func(ctx context.Context, j job, p game.Position, progress func(float64)) result {
		return meddle(ctx, w, p, func() result { return execute(ctx, j, p, progress) })
	}
	ctx, stop := context.WithCancel(q.t.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = w.Run(ctx) })
	leave := func() {
		stop()
		running.Wait()
	}
	q.t.Cleanup(leave)
	return runningWorker{w, leave}
}

func (q *queue) submitter(store solver.Store, options Options) *Submitter {
	q.t.Helper()
	if options.Wait == 0 {
		options.Wait = patience
	}
	s, err := NewSubmitter(q.t.Context(), q.config, newSolver(q.t, store), options)
	if err != nil {
		q.t.Fatal(err)
	}
	q.t.Cleanup(s.Close)
	return s
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

// endgames returns positions under all the rules that need a short search.
func endgames(t testing.TB, count int) []game.Position {
	random, s := rand.New(rand.NewPCG(8, 1)), newSolver(t, nil)
	var positions []game.Position
	for len(positions) < count {
		p := reference.Endgame(random, game.AllRules()[len(positions)%len(game.AllRules())], 16)
		if s.Solve(t.Context(), p, solver.Request{}).Nodes > 20 {
			positions = append(positions, p)
		}
	}
	return positions
}

// solveAll starts a batch. The function returned waits for it, and holds every
// answer against the local solver's.
func solveAll(t *testing.T, s *Submitter, positions []game.Position) (check func()) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	answers, errs := make([]solver.Analysis, len(positions)), make([]error, len(positions))
	var calls sync.WaitGroup
	for i, p := range positions {
		calls.Go(func() { answers[i], errs[i] = s.Solve(ctx, p, solver.Request{}) })
	}
	return func() {
		t.Helper()
		defer cancel()
		calls.Wait()
		local := newSolver(t, nil)
		for i, p := range positions {
			got, want := answers[i], local.Solve(t.Context(), p, solver.Request{})
			if errs[i] != nil || got.Position != p || got.Value != want.Value || want.Result() != solver.Draw && len(got.Line) != len(want.Line) {
				t.Errorf("position %d: got %v, %v and error %v; want %v, %v", i, got.Value, got.Line, errs[i], want.Value, want.Line)
			}
		}
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v; want one with %q", err, part)
	}
}
