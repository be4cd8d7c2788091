package solver_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// checkLine holds a line to what is shown beside it: its first move secures the
// lower bound, and every move of a winner keeps within the plies that are left.
func checkLine(t *testing.T, p game.Position, b solver.Bounds, line []game.Move, truth reference.Minimax) {
	t.Helper()
	checkProof(t, p, solver.Proof{Bounds: b, Line: line}, truth)
	for _, move := range line {
		if b.Lower > 0 && solver.Score(truth.MoveValue(p, move)) < b.Lower {
			t.Fatalf("%s: %v in %v does not keep %+v", notation.FormatPosition(p), move, line, b)
		}
		p.Play(move)
		b = b.AfterMove()
	}
}

func TestTheBestMoveSecuresWhatIsShownAtEveryLimit(t *testing.T) {
	random, halfProved := rand.New(rand.NewPCG(13, 13)), 0
	forSomeEndgames(t, 13, 25, func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax) {
		check := func(a solver.Analysis) {
			checkLine(t, p, a.Bounds, a.Line, truth)
			for _, m := range a.Moves {
				if worth := solver.Score(truth.MoveValue(p, m.Move)); worth < m.Lower || worth > m.Upper {
					t.Fatalf("%+v for a move worth %d", m, worth)
				}
			}
			if a.Result() == solver.NoLoss {
				halfProved++
			}
		}
		for nodes := uint64(1); nodes < 400; nodes += 1 + nodes/2 {
			for _, search := range []func(context.Context, game.Position, solver.Request) solver.Analysis{s.Solve, s.Evaluate, s.BestMove} {
				if random.IntN(4) > 0 {
					s.Clear()
				}
				limits := solver.Limits{Nodes: nodes, Depth: random.IntN(2) * random.IntN(10)}
				check(search(t.Context(), p, solver.Request{Goal: goals[random.IntN(len(goals))], Limits: limits, Progress: check, ProgressPeriod: 1}))
			}
		}
	})
	if halfProved == 0 {
		t.Error("no search stopped between no loss and a result")
	}
}

func TestNoLossComesWithAMoveThatDoesNotLose(t *testing.T) {
	p, err := notation.ParsePosition("oxx.xxx.o/x.oxo..../...oxoxo./o.xxooo../oo.x...x./ooxo.xoo./x....xoo./.xox.x.../o....x..x x 7 codingame")
	if err != nil {
		t.Fatal(err)
	}
	s, judge := newSolver(t, solver.Options{Threads: 1}), newSolver(t, solver.Options{Threads: 1})
	for nodes := uint64(125); nodes <= 4000; nodes *= 2 {
		s.Clear()
		a := s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalResult, Limits: solver.Limits{Nodes: nodes}})
		if _, ok := judge.Secure(t.Context(), p.After(a.Line[0]), p.ToMove(), 0); a.Lower >= 0 && !ok {
			t.Errorf("%d nodes give %v with %v, which loses", nodes, a.Result(), a.Line[0])
		}
	}
}

func TestADepthLimitShowsHowLongAWinWouldTake(t *testing.T) {
	forSomeEndgames(t, 14, 25, func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax) {
		value := truth.Value(p)
		length := reference.Top - max(value, -value)
		for depth := 1; depth < min(length, 9); depth += 3 {
			s.Clear()
			a := s.Solve(t.Context(), p, solver.Request{Limits: solver.Limits{Depth: depth}})
			if least, ok := a.PliesAtLeast(); ok && (least <= depth || least > length) || !ok && value != 0 {
				t.Fatalf("depth %d gave %+v for a value of %d", depth, a.Bounds, value)
			}
			s.Clear()
			a = s.Solve(t.Context(), p, solver.Request{Goal: solver.GoalWin, Limits: solver.Limits{Depth: depth}})
			if least, ok := a.WinTakesAtLeast(); ok && least <= depth && a.Lower <= 0 || value > 0 && (!ok || least > length) {
				t.Fatalf("depth %d gave %+v for a value of %d", depth, a.Bounds, value)
			}
		}
	})
}
