// Package split solves positions on workers that share no memory. An easy position
// is one job. Of a hard one it keeps the top of the proof tree, and the leaves are
// jobs. It knows nothing of how jobs travel.
package split

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// DefaultJobNodes is the budget of the largest job, unless another is given.
const DefaultJobNodes = 1_000_000

const (
	// smallJobs is how many of the smallest jobs make up the largest.
	smallJobs = 32
	// jobsPerSlot keeps a job's budget to a small part of the work done so far, which
	// bounds both the time that workers idle and the loss from an unlucky job.
	jobsPerSlot = 8
	// probesPerJob: a question this much smaller than the largest job is not worth sending.
	probesPerJob = 1000
)

// Workers runs jobs. Its results are well formed: legal moves and valid bounds.
type Workers interface {
	// Solve is solver.Solver.Solve.
	Solve(ctx context.Context, p game.Position, goal solver.Goal, limits solver.Limits) (solver.Analysis, error)
	// Ask is engine.Engine.Ask. It names the worker that answered.
	Ask(ctx context.Context, p game.Position, q proved.Question, nodes uint64) (answer engine.Answer, worker string, err error)
}

// Solver is safe for concurrent use.
type Solver struct {
	// Local supplies the store, and draws the workers' answers together.
	Local   *solver.Solver
	Workers Workers
	Slots   *Slots
	// JobNodes is the budget of the largest job; 0 means DefaultJobNodes.
	JobNodes uint64
}

// Solve proves what solver.Solver.Solve would. The request's time limit runs from
// when the position has a slot.
func (s *Solver) Solve(ctx context.Context, p game.Position, r solver.Request) (solver.Analysis, error) {
	if err := s.Slots.Take(ctx); err != nil {
		return solver.Analysis{}, err
	}
	defer s.Slots.Leave()
	a, err := s.solve(ctx, p, r)
	if errors.Is(err, errContradiction) {
		// A stored record may have been to blame, and is now out of use.
		a, err = s.solve(ctx, p, r)
	}
	return a, err
}

func (s *Solver) solve(ctx context.Context, p game.Position, r solver.Request) (solver.Analysis, error) {
	known, enough := s.recall(ctx, p, r)
	if enough {
		return known, nil
	}
	start, limits := time.Now(), r.Limits
	// A node limit that fits in one job gives the answer that one machine gives.
	fits := limits.Nodes != 0 && limits.Nodes <= s.jobNodes()
	if !fits {
		limits.Nodes = s.budget(0)
	}
	whole, err := s.Workers.Solve(ctx, p, r.Goal, limits)
	if err != nil && ctx.Err() != nil {
		return known, nil
	} else if err != nil {
		return whole, err
	}
	if contradict(whole, known) {
		s.engine().Contradict(p)
		return whole, errContradiction
	}
	s.Keep(whole)
	if fits || whole.Nodes < limits.Nodes {
		return whole, nil
	}
	return s.carryOn(ctx, whole, r, start)
}

// recall answers from the store, and reports whether that left nothing to search.
func (s *Solver) recall(ctx context.Context, p game.Position, r solver.Request) (solver.Analysis, bool) {
	recalling, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	request := solver.Request{Goal: r.Goal, Limits: solver.Limits{Depth: r.Limits.Depth}}
	known := s.delegating(func(game.Position, proved.Question, func(uint64) bool) proved.Value {
		stop()
		return proved.Open()
	}).Solve(recalling, p, request)
	return known, recalling.Err() == nil
}

// carryOn splits a position that one job did not finish.
func (s *Solver) carryOn(ctx context.Context, whole solver.Analysis, r solver.Request, start time.Time) (solver.Analysis, error) {
	for _, m := range whole.Moves {
		s.engine().Learn(whole.Position, between(m.Lower, whole.Upper).With(m.Move), 0)
	}
	rest, ok := limitsLeft(r.Limits, whole.Nodes, time.Since(start))
	if !ok || ctx.Err() != nil {
		return whole, nil
	}
	r.Limits = rest
	working, stop := context.WithCancel(ctx)
	defer stop()
	var failure error
	a := s.delegating(func(p game.Position, q proved.Question, spend func(uint64) bool) proved.Value {
		step, err := s.answer(working, p, q, spend)
		if errors.Is(err, errContradiction) {
			s.engine().Contradict(p)
		}
		if err != nil && working.Err() == nil {
			failure = err
			stop()
		}
		return step
	}).Solve(working, whole.Position, r)
	a.Nodes, a.Time = a.Nodes+whole.Nodes, time.Since(start)
	if !errors.Is(failure, errContradiction) {
		s.Keep(a)
	}
	return a, failure
}

// contradict reports whether two analyses of one position cannot both be true.
func contradict(a, b solver.Analysis) bool {
	return !a.Merge(b.Bounds).Valid() || slices.ContainsFunc(a.Moves, func(m solver.MoveValue) bool {
		return slices.ContainsFunc(b.Moves, func(other solver.MoveValue) bool { return other.Move == m.Move && !m.Merge(other.Bounds).Valid() })
	})
}

func limitsLeft(limits solver.Limits, nodes uint64, elapsed time.Duration) (solver.Limits, bool) {
	ok := true
	if limits.Nodes != 0 {
		ok, limits.Nodes = nodes < limits.Nodes, limits.Nodes-nodes
	}
	if limits.Time != 0 {
		ok, limits.Time = ok && elapsed < limits.Time, limits.Time-elapsed
	}
	return limits, ok
}

func (s *Solver) jobNodes() uint64 { return cmp.Or(s.JobNodes, DefaultJobNodes) }

// budget returns the nodes for the next job of a question that has taken so many.
// Large jobs waste least, but small ones spread sooner over idle workers.
func (s *Solver) budget(spent uint64) uint64 {
	slots, contended := s.Slots.demand()
	if contended {
		return s.jobNodes()
	}
	return min(max(spent/uint64(jobsPerSlot*slots), s.jobNodes()/smallJobs, 1), s.jobNodes())
}
