package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestThinningKeepsEveryExpectedWeight(t *testing.T) {
	const runs = 20_000
	random, moves := rand.New(rand.NewPCG(1, 2)), game.Start(game.Standard)
	var paths []path
	for i, move := range moves.Moves()[:20] {
		paths = append(paths, path{moves.After(move), float64(1 + i%3), float64(1 + i*i%17)})
	}
	weights := map[game.Position]float64{}
	for range runs {
		kept := thin(paths, 5, random)
		if len(kept) > 5 {
			t.Fatalf("%d paths were kept", len(kept))
		}
		for _, at := range kept {
			weights[at.position] += at.weight / runs
		}
	}
	for _, at := range paths {
		if got := weights[at.position]; math.Abs(got/at.weight-1) > 0.2 {
			t.Errorf("a weight of %v became %v", at.weight, got)
		}
	}
}

func TestTheFitFindsALineAndWidensAwayFromItsChecks(t *testing.T) {
	f := fitOf([]check{{4, 4.1}, {4, 4.3}, {6, 5.7}, {6, 5.9}})
	if math.Abs(f.slope-0.8) > 0.01 || math.Abs(f.real(10)-9) > 0.05 || math.Abs(f.spread-math.Sqrt(0.02)) > 0.01 {
		t.Errorf("%+v", f)
	}
	if near, far := f.margin(5), f.margin(15); far < 4*near {
		t.Errorf("the margin is %v near the checks, and %v far from them", near, far)
	}
}

func TestSampledSizesAreNearTheRealOnes(t *testing.T) {
	sampler, err := newSampler(1)
	if err != nil {
		t.Fatal(err)
	}
	defer sampler.table.Close()
	s := solvertest.New(t, solver.Options{Threads: 1})
	var logRatios []float64
	for _, row := range cases.Load("speed/standard-34") {
		s.Clear()
		a := s.Solve(t.Context(), row.Position, solver.Request{Goal: solver.GoalWin, Limits: solver.Limits{Nodes: 50_000}})
		if a.Nodes < 4_000 || a.Lower <= 0 && a.Upper > 0 {
			continue
		}
		c := claim{side: row.Position.ToMove(), attacker: row.Position.ToMove()}
		if a.Lower <= 0 {
			c.side = c.side.Other()
		}
		logRatios = append(logRatios, math.Log10(sampler.nodes(row.Position, c, 10)/float64(a.Nodes)))
	}
	// Sampling counts a tree, which is somewhat larger than the search.
	if slices.Sort(logRatios); len(logRatios) < 3 || math.Abs(logRatios[len(logRatios)/2]-0.3) > 0.6 {
		t.Errorf("the logarithms of sampled over real nodes are %.1f", logRatios)
	}
}
