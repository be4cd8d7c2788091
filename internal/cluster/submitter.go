package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/cluster/split"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// InFlight is how many positions or games to offer a Submitter at once. It starts
// as many as the workers have threads, and the others wait their turn.
const InFlight = 1024

// Options configures a Submitter.
type Options struct {
	// JobNodes is as in split.Solver.
	JobNodes uint64
	// Wait is how long jobs wait while there is no worker, or no server that takes them. If it is 0,
	// that is 10 seconds for the first worker and 30 later.
	Wait time.Duration
}

// Submitter has workers solve positions and review games. It is safe for concurrent use.
type Submitter struct {
	*link
	split     split.Solver
	freeSlots split.Slots
	wait      time.Duration
	numbers   atomic.Uint64

	mu    sync.Mutex
	calls map[uint64]*call
	// refusals is the server taking no jobs.
	refusals trouble
	roster
}

// NewSubmitter connects to the queue. The local solver's store answers what it
// can, and keeps what the workers prove.
func NewSubmitter(ctx context.Context, config Config, local *solver.Solver, options Options) (*Submitter, error) {
	l, err := dial(ctx, config, "submitter")
	if err != nil {
		return nil, err
	}
	s := &Submitter{link: l, wait: options.Wait, calls: map[uint64]*call{}, roster: roster{workers: map[string]sighting{}}}
	s.split = split.Solver{Local: local, Workers: remote{s}, Slots: &s.freeSlots, JobNodes: options.JobNodes}
	_, reportsErr := l.conn.Subscribe(submitterSubjects+l.name, s.receive)
	_, presenceErr := l.conn.Subscribe(presenceSubject, s.notePresence)
	if err := errors.Join(reportsErr, presenceErr, l.conn.Publish(rollCallSubject, nil)); err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot use the queue at %s: %w", l.address, err)
	}
	return s, nil
}

// Close disconnects. Workers then drop whatever is left of this submitter's jobs.
func (s *Submitter) Close() { s.conn.Close() }

// Jobs returns the number of jobs so far.
func (s *Submitter) Jobs() uint64 { return s.numbers.Load() }

// Solve is solver.Solver.Solve, done by the workers.
func (s *Submitter) Solve(ctx context.Context, p game.Position, r solver.Request) (solver.Analysis, error) {
	return s.split.Solve(ctx, p, r)
}

// Review is annotate.Run, done by a worker.
func (s *Submitter) Review(ctx context.Context, g annotate.Job) (annotate.Review, error) {
	if err := s.freeSlots.Take(ctx); err != nil {
		return annotate.Review{}, err
	}
	defer s.freeSlots.Leave()
	j := newJob(reviewJob, g.Start, g.Budget.Position)
	j.Moves, j.GameTime = g.Moves, g.Budget.Game
	r, err := s.call(ctx, j, g.Progress)
	if err != nil {
		return annotate.Review{}, err
	}
	review, err := readResult(r, func(w result) (annotate.Review, error) { return w.Review.read(g) })
	if err != nil {
		return annotate.Review{}, err
	}
	for i, p := range annotate.Positions(g.Start, g.Moves) {
		// A review does not say what each proof cost; this is about one position's share.
		const nodes = 20_000
		f := review.Finding(i)
		s.split.Keep(solver.Analysis{Position: p, Value: f.Value, Moves: f.Moves, Nodes: nodes})
	}
	return review, nil
}

// remote is split.Workers.
type remote struct{ *Submitter }

func (s remote) Solve(ctx context.Context, p game.Position, goal solver.Goal, limits solver.Limits) (solver.Analysis, error) {
	j := newJob(solveJob, p, limits)
	j.Goal = goal
	r, err := s.call(ctx, j, nil)
	if err != nil {
		return solver.Analysis{}, err
	}
	return readResult(r, func(w result) (solver.Analysis, error) { return w.Analysis.read(p) })
}

func (s remote) Ask(ctx context.Context, p game.Position, q proved.Question, nodes uint64) (engine.Answer, string, error) {
	j := newJob(askJob, p, solver.Limits{Nodes: nodes})
	j.Question, j.ShareFrom = (*question)(&q), s.shareFrom()
	r, err := s.call(ctx, j, nil)
	if err != nil {
		return engine.Answer{}, "", err
	}
	a, err := readResult(r, func(w result) (engine.Answer, error) { return w.Answer.read(p, q) })
	return a, r.Worker, err
}

func readResult[T any](r report, read func(result) (T, error)) (found T, err error) {
	var w result
	if json.Unmarshal(r.Result, &w) != nil {
		err = errors.New("it is malformed")
	} else if found, err = read(w); err == nil {
		return found, nil
	}
	return *new(T), fmt.Errorf("a worker's result is unsound: %w", err)
}
