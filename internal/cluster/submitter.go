package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/cluster/split"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// InFlight is how many positions or games to offer a Submitter at once. It starts
// as many as the workers have threads, and the others wait their turn.
const InFlight = 1024

// Options configures a Submitter.
type Options struct {
	// JobNodes is as in split.Solver.
	JobNodes uint64
	// Wait is how long jobs wait while there is no worker or no server. If it is 0,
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
	positions := annotate.Positions(g.Start, g.Moves)
	if err := checkReview(r.Result.Review, positions, g.Moves); err != nil {
		return annotate.Review{}, unsound(err)
	}
	for i, p := range positions {
		// A review does not say what each proof cost; this is about one position's share.
		const nodes = 20_000
		f := r.Result.Review.Finding(i)
		s.split.Local.Keep(solver.Analysis{Position: p, Value: f.Value, Moves: f.Moves, Nodes: nodes})
	}
	return *r.Result.Review, nil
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
	if err := checkAnalysis(r.Result.Analysis, p); err != nil {
		return solver.Analysis{}, unsound(err)
	}
	r.Result.Analysis.Position = p
	return *r.Result.Analysis, nil
}

func (s remote) Ask(ctx context.Context, p game.Position, q solver.Question, nodes uint64) (solver.Answer, string, error) {
	j := newJob(askJob, p, solver.Limits{Nodes: nodes})
	j.Question, j.ShareFrom = q, s.shareFrom()
	r, err := s.call(ctx, j, nil)
	if err != nil {
		return solver.Answer{}, "", err
	}
	if err := checkAnswer(r.Result.Answer, p, q); err != nil {
		return solver.Answer{}, "", unsound(err)
	}
	return *r.Result.Answer, r.Worker, nil
}

func unsound(err error) error { return fmt.Errorf("a worker's result is unsound: %w", err) }
