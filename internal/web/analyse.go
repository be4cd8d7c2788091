package web

import (
	"cmp"
	"context"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/web/view"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	// firstRound puts a value on every move before the eye misses them.
	firstRound   = 40 * time.Millisecond
	updatePeriod = 200 * time.Millisecond
	// usualAnalysis keeps a tab that was left open from heating the room.
	usualAnalysis  = 30 * time.Second
	deeperAnalysis = 30 * time.Minute
	// usualNodes is about what usualAnalysis searches. A book with as much needs no search after it.
	usualNodes = 100_000_000
)

type analyseRequest struct {
	place
	Deeper bool `json:"deeper"`
}

// update is what is known so far. The last of a stream is Done.
type update struct {
	Analysis view.Analysis `json:"analysis"`
	Nodes    uint64        `json:"nodes"`
	Done     bool          `json:"done"`
}

// analyse searches in rounds of growing length, because proved lines are drawn, and
// the store is written, only when a search ends. Each round resumes from the table.
func (s *Server) analyse(ctx context.Context, request analyseRequest, send func(any)) error {
	p, err := request.position()
	if err != nil {
		return err
	}
	if err := s.slots.take(ctx); err != nil {
		return err
	}
	defer s.slots.release()

	limits := s.options.Limits
	if request.Deeper {
		limits = solver.Limits{Time: deeperAnalysis}
	}
	withBook := limits == solver.Limits{}
	deadline := time.Now().Add(cmp.Or(limits.Time, usualAnalysis))
	known, spent := knowledge{position: p}, uint64(0)
	for round, done := firstRound, false; !done && ctx.Err() == nil; round *= 4 {
		limits.Time = max(min(round, time.Until(deadline)), time.Millisecond)
		started := time.Now()
		a := s.options.Solver.Evaluate(ctx, p, solver.Request{
			Goal: solver.GoalMoves, Limits: limits, Book: withBook, ProgressPeriod: min(round/2, updatePeriod),
			Progress: func(a solver.Analysis) { send(update{Analysis: known.add(a), Nodes: spent + a.Nodes}) },
		})
		// A round that ends early has proved all there is, or met another limit.
		done = time.Since(started) < limits.Time || !time.Now().Before(deadline) || limits.Nodes > 0 && a.Nodes >= limits.Nodes
		if withBook = false; a.BookNodes > 0 {
			done = a.BookNodes >= usualNodes
		}
		limits.Nodes -= min(limits.Nodes, a.Nodes)
		spent += a.Nodes
		send(update{Analysis: known.add(a), Nodes: spent, Done: done && ctx.Err() == nil})
	}
	return nil
}
