package solver_test

import (
	"reflect"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func TestOneThreadGivesTheSameAnswerEveryTime(t *testing.T) {
	p := suiteRow(t, "codingame-28", "codingame-28-2")
	for _, limits := range []solver.Limits{{Nodes: 30_000}, {Depth: 6}} {
		var answers [2]solver.Analysis
		for i := range answers {
			answers[i] = newSolver(t, solver.Options{Threads: 1}).Evaluate(t.Context(), p, solver.Request{Goal: solver.GoalMoves, Limits: limits})
			answers[i].Time = 0
		}
		if !reflect.DeepEqual(answers[0], answers[1]) {
			t.Errorf("%+v gave two answers", limits)
		}
		if a := answers[0]; limits.Depth > 0 && a.Depth != limits.Depth || limits.Nodes > 0 && a.Nodes > limits.Nodes {
			t.Errorf("%+v gave depth %d and %d nodes", limits, a.Depth, a.Nodes)
		}
	}
}

func TestMirroredMovesGetOneEstimate(t *testing.T) {
	p := game.Start(game.Standard)
	for _, limits := range []solver.Limits{{Depth: 6}, {Nodes: 50_000}} {
		a := newSolver(t, solver.Options{Threads: 2}).Evaluate(t.Context(), p, solver.Request{Limits: limits})
		expected := map[game.Position]float64{}
		for _, m := range a.Moves {
			after := p.After(m.Move)
			canonical, _ := after.Canonical()
			if other, seen := expected[canonical]; seen && other != m.Expected || m.Line[0] != m.Move {
				t.Errorf("%v has %v and the line %v; its mirror has %v", m.Move, m.Expected, m.Line, other)
			}
			expected[canonical] = m.Expected
			playOut(t, p, m.Line)
		}
		if len(expected) != 15 {
			t.Errorf("%d different first moves", len(expected))
		}
	}
}

func TestOnlyALimitOnDepthHoldsTheBestMoveToTheOthersDepth(t *testing.T) {
	rows, furtherPlies := cases.Load("speed/standard-18"), 0
	s := newSolver(t, solver.Options{Threads: 1})
	for _, row := range rows {
		s.Clear()
		free := s.Evaluate(t.Context(), row.Position, solver.Request{Limits: solver.Limits{Nodes: 30_000}})
		s.Clear()
		held := s.Evaluate(t.Context(), row.Position, solver.Request{Limits: solver.Limits{Depth: free.Depth}})
		furtherPlies += len(free.Line) - len(held.Line)
	}
	if furtherPlies < 2*len(rows) {
		t.Errorf("%d best lines go %d plies further in all", len(rows), furtherPlies)
	}
}

func TestCallsShareOneSolver(t *testing.T) {
	s, rows := newSolver(t, solver.Options{Threads: 3, HashBytes: 4 << 20}), cases.Load("cases/endgames")[:40]
	answers := make([]solver.Analysis, len(rows))
	var group errgroup.Group
	group.SetLimit(4)
	for i, row := range rows {
		group.Go(func() error {
			answers[i] = s.Solve(t.Context(), row.Position, solver.Request{})
			return nil
		})
	}
	_ = group.Wait()
	for i, row := range rows {
		checkAnalysis(t, answers[i], moveScores(t, row.Cells["moves"]), false)
		checkGoal(t, answers[i], solver.GoalFastest)
	}
}
