// Package bench runs a fixed set of searches. Its node count changes with any
// change to what the searches do, and with nothing else.
package bench

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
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
	var parts []Part
	for _, kind := range []struct {
		name      string
		positions []game.Position
		search    func(context.Context, game.Position, solver.Request) solver.Analysis
		goal      solver.Goal
	}{
		{"estimates", openings(), s.BestMove, solver.GoalResult},
		{"results", firstOf("standard-30", "original-38", "codingame-34"), s.Solve, solver.GoalResult},
		{"lengths", firstOf("standard-34", "original-42"), s.Solve, solver.GoalFastest},
	} {
		part := Part{Name: kind.name, Positions: len(kind.positions)}
		for _, p := range kind.positions {
			s.Clear()
			a := kind.search(ctx, p, solver.Request{Goal: kind.goal, Limits: solver.Limits{Nodes: nodes}})
			part.Nodes, part.Time = part.Nodes+a.Nodes, part.Time+a.Time
		}
		parts = append(parts, part)
	}
	return parts
}

// openings returns positions too early for any proof, so that only the selective search runs.
func openings() []game.Position {
	const plies, every = 12, 4
	var positions []game.Position
	random := rand.NewPCG(1, 1)
	for _, rules := range game.AllRules() {
		p := game.Start(rules)
		for ply := 1; ply <= plies; ply++ {
			moves := p.Moves()
			if p.Play(moves[random.Uint64()%uint64(len(moves))]); ply%every == 0 {
				positions = append(positions, p)
			}
		}
	}
	return positions
}

func firstOf(suites ...string) []game.Position {
	const perSuite = 4
	var positions []game.Position
	for _, suite := range suites {
		for _, row := range cases.Load("speed/" + suite)[:perSuite] {
			positions = append(positions, row.Position)
		}
	}
	return positions
}
