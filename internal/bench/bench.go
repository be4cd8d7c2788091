// Package bench runs a fixed set of searches. Its node count changes with any
// change to what the searches do, and with nothing else.
package bench

import (
	"context"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/cases"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Part is the work that one kind of search did.
type Part struct {
	Name      string
	Positions int
	Nodes     uint64
	Time      time.Duration
}

// NodesPerSecond returns the part's speed.
func (p Part) NodesPerSecond() uint64 { return uint64(float64(p.Nodes) / max(p.Time, 1).Seconds()) }

// Total adds parts up.
func Total(parts []Part) Part {
	total := Part{Name: "total"}
	for _, p := range parts {
		total.Positions, total.Nodes, total.Time = total.Positions+p.Positions, total.Nodes+p.Nodes, total.Time+p.Time
	}
	return total
}

// DefaultNodes limits each search of a full run.
const DefaultNodes = 1_000_000

// Run searches each position from an empty table, for at most so many nodes.
func Run(ctx context.Context, s *solver.Solver, nodes uint64) []Part {
	const perSuite, depth = 4, 18
	limits := solver.Limits{Nodes: nodes}
	estimate := func(ctx context.Context, row cases.Row) solver.Analysis {
		return s.BestMove(ctx, row.Position, solver.Request{Limits: solver.Limits{Nodes: nodes, Depth: depth}})
	}
	solve := func(goal solver.Goal) func(context.Context, cases.Row) solver.Analysis {
		return func(ctx context.Context, row cases.Row) solver.Analysis {
			return s.Solve(ctx, row.Position, solver.Request{Goal: goal, Limits: limits})
		}
	}
	var parts []Part
	for _, kind := range []struct {
		name   string
		suites []string
		search func(context.Context, cases.Row) solver.Analysis
	}{
		{"estimates", []string{"standard-22", "original-30", "codingame-28"}, estimate},
		{"results", []string{"standard-30", "original-38", "codingame-34"}, solve(solver.GoalResult)},
		{"lengths", []string{"standard-34", "original-42"}, solve(solver.GoalFastest)},
	} {
		part := Part{Name: kind.name}
		for _, suite := range kind.suites {
			for _, row := range cases.Load("speed/" + suite)[:perSuite] {
				s.Clear()
				a := kind.search(ctx, row)
				part.Positions, part.Nodes, part.Time = part.Positions+1, part.Nodes+a.Nodes, part.Time+a.Time
			}
		}
		parts = append(parts, part)
	}
	return parts
}
