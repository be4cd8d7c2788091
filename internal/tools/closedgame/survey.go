package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// survey is the work on one rule set.
type survey struct {
	solver  *solver.Solver
	sampler *sampler
	out     io.Writer
	// width is the number of paths for a position of a line.
	width int

	checks []check
	nodes  uint64
	spent  time.Duration
}

// sample returns the decimal logarithm of the nodes that a result takes.
func (s *survey) sample(p game.Position, result game.Status, width int) float64 {
	nodes := 1.0
	for _, c := range claimsOf(result) {
		nodes += s.sampler.nodes(p, c, width)
	}
	return math.Log10(nodes)
}

func (s *survey) sampleOf(l *line, ply int) float64 {
	if _, ok := l.sampled[ply]; !ok {
		l.sampled[ply] = s.sample(l.at(ply), l.result, s.width)
	}
	return l.sampled[ply]
}

// prove starts from an empty table, so that a proof is also a check on the sampler.
func (s *survey) prove(ctx context.Context, l *line, ply int, limits solver.Limits) (nodes uint64, ok bool) {
	const leastChecked = 30_000
	p := l.at(ply)
	s.solver.Clear()
	a := s.solver.Solve(ctx, p, solver.Request{Goal: solver.GoalResult, Limits: limits})
	s.nodes, s.spent = s.nodes+a.Nodes, s.spent+a.Time
	name := fmt.Sprintf("%v line, ply %d, %s", l.moves[0], ply, notation.FormatPosition(p))
	if !a.Result().Settled() {
		fmt.Fprintf(s.out, "%s: open after %d nodes, %.0f s\n", name, a.Nodes, a.Time.Seconds())
		return a.Nodes, false
	}
	result := map[solver.Result]game.Status{solver.Win: game.WonBy(p.ToMove()), solver.Draw: game.Drawn, solver.Loss: game.WonBy(p.ToMove().Other())}[a.Result()]
	if result != l.result {
		clear(l.sampled)
	}
	l.provedFrom, l.result = ply, result
	if a.Nodes >= leastChecked {
		c := check{s.sampleOf(l, ply), math.Log10(float64(a.Nodes))}
		s.checks = append(s.checks, c)
		fmt.Fprintf(s.out, "%s: %v in %d nodes, %.0f s; sampled %.2g\n", name, l.result, a.Nodes, a.Time.Seconds(), math.Pow(10, c.sampled))
	}
	return a.Nodes, true
}

// proveBack goes back along a line for as long as proofs are cheap.
func (s *survey) proveBack(ctx context.Context, l *line, cheap uint64) {
	const usualGrowth = 4
	for ply := l.provedFrom - 1; ply >= 0; ply-- {
		if nodes, ok := s.prove(ctx, l, ply, solver.Limits{Nodes: usualGrowth * cheap}); !ok || nodes > cheap {
			return
		}
	}
}

// earliestWithin returns the first ply of the line, before those proved, that the checks put within so long.
func (s *survey) earliestWithin(l *line, limit time.Duration) (earliest int) {
	f, reach := fitOf(s.checks), math.Log10(float64(s.nodes)*limit.Seconds()/s.spent.Seconds())
	earliest = l.provedFrom
	// Sizes do not grow with every ply, so it takes two beyond reach to end the look.
	for ply := earliest - 1; ply >= max(earliest-2, 0); ply-- {
		if f.real(s.sampleOf(l, ply)) <= reach {
			earliest = ply
		}
	}
	return earliest
}

// proveEarliest leaps back along the lines. Each leap is a larger check, and so aims the next
// better. A failure costs the whole limit, and so ends its line.
func (s *survey) proveEarliest(ctx context.Context, lines []*line, limit time.Duration) {
	const firstLeap, mostFailures = 20, 2
	for _, l := range lines {
		if ply := s.earliestWithin(l, limit/firstLeap); ply < l.provedFrom {
			s.prove(ctx, l, ply, solver.Limits{Time: limit / 4})
		}
	}
	provedFrom := func(a, b *line) int { return a.provedFrom - b.provedFrom }
	open := slices.Clone(lines)
	for _, aim := range []time.Duration{limit / 4, limit / 4, limit} {
		if len(open) == 0 || len(lines)-len(open) == mostFailures {
			break
		}
		l := slices.MinFunc(open, func(a, b *line) int { return s.earliestWithin(a, aim) - s.earliestWithin(b, aim) })
		if ply := s.earliestWithin(l, aim); ply < slices.MinFunc(lines, provedFrom).provedFrom {
			if _, ok := s.prove(ctx, l, ply, solver.Limits{Time: limit}); !ok {
				open = slices.DeleteFunc(open, func(other *line) bool { return other == l })
			}
		}
	}
	f := fitOf(s.checks)
	for _, l := range lines {
		before := max(l.provedFrom-1, 0)
		fmt.Fprintf(s.out, "Proved after %v. A ply earlier looks like %.2g nodes\n", l.moves[:l.provedFrom], math.Pow(10, f.real(s.sampleOf(l, before))))
	}
}

// estimateStart samples the whole proof several times over, for the results that it may have.
func (s *survey) estimateStart(rules game.Rules, runs, width int) {
	f := fitOf(s.checks)
	fmt.Fprintf(s.out, "%d checks: the real size is 10^%.2f of the sampled at 10^%.1f, with a slope of %.2f and a spread of %.2f\n",
		len(s.checks), f.mean.real-f.mean.sampled, f.mean.sampled, f.slope, f.spread)
	fmt.Fprintf(s.out, "%.0f nodes a second\n", float64(s.nodes)/s.spent.Seconds())
	for _, result := range []game.Status{game.XWon, game.Drawn} {
		var sizes []float64
		var mean float64
		for range runs {
			sizes = append(sizes, s.sample(game.Start(rules), result, width))
			mean += math.Pow(10, sizes[len(sizes)-1]) / float64(runs)
		}
		sampled := math.Log10(mean)
		fmt.Fprintf(s.out, "The start, if %v: sampled 10^%.1f (runs from %.1f to %.1f), so 10^(%.1f ± %.1f) nodes, or 10^%.1f with a slope of 1\n",
			result, sampled, slices.Min(sizes), slices.Max(sizes), f.real(sampled), f.margin(sampled), sampled+f.mean.real-f.mean.sampled)
	}
}
