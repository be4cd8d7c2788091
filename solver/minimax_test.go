package solver_test

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// forEndgames runs a check on seeded random endgames under all five rule sets.
func forEndgames(t *testing.T, seed uint64, check func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax)) {
	t.Helper()
	forSomeEndgames(t, seed, 60, check)
}

func forSomeEndgames(t *testing.T, seed uint64, count int, check func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax)) {
	t.Helper()
	if testing.Short() {
		count = 10
	}
	for _, rules := range game.AllRules() {
		t.Run(rules.String(), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, uint64(rules)))
			s := newSolver(t, solver.Options{Threads: 1, HashBytes: 1 << 10 << random.IntN(10)})
			for range count {
				cells := 6 + random.IntN(7)
				if !rules.ShutsWonBoards() {
					cells += 4
				}
				check(t, s, reference.Endgame(random, rules, cells), reference.Minimax{})
			}
		})
	}
}

func trueMoves(p game.Position, truth reference.Minimax) map[game.Move]solver.Score {
	scores := map[game.Move]solver.Score{}
	for _, move := range p.Moves() {
		scores[move] = solver.Score(truth.MoveValue(p, move))
	}
	return scores
}

func TestEveryGoalAgreesWithMinimax(t *testing.T) {
	forEndgames(t, 1, func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax) {
		scores := trueMoves(p, truth)
		for _, goal := range goals {
			s.Clear()
			a := s.Solve(t.Context(), p, solver.Request{Goal: goal})
			checkAnalysis(t, a, scores, goal == solver.GoalMoves)
			checkGoal(t, a, goal)
			s.Clear()
			a = s.Evaluate(t.Context(), p, solver.Request{Goal: goal})
			checkAnalysis(t, a, scores, true)
			checkGoal(t, a, goal)
		}
	})
}

func TestExactLinesArePerfectPlay(t *testing.T) {
	forEndgames(t, 2, func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax) {
		for _, move := range s.Solve(t.Context(), p, solver.Request{}).Line {
			if truth.MoveValue(p, move) != truth.Value(p) {
				t.Fatalf("%v is not a best move", move)
			}
			p.Play(move)
		}
	})
}

func TestStoppedSearchesClaimNothingFalse(t *testing.T) {
	forEndgames(t, 3, func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax) {
		scores := trueMoves(p, truth)
		for nodes := uint64(1); nodes < 300; nodes *= 3 {
			r := solver.Request{Goal: solver.GoalMoves, Limits: solver.Limits{Nodes: nodes}}
			s.Clear()
			checkAnalysis(t, s.Evaluate(t.Context(), p, r), scores, true)
			checkAnalysis(t, s.Solve(t.Context(), p, r), scores, true)
			a := s.BestMove(t.Context(), p, r)
			if m, worth := a.Moves[0], scores[a.Line[0]]; worth < m.Lower || worth > m.Upper || a.Result().Settled() && a.Lower >= 0 && worth < a.Lower {
				t.Fatalf("%+v for a move worth %d, under %+v", m, worth, a.Bounds)
			}
			playOut(t, p, a.Line)
		}
	})
}

func TestDepthLimitFindsExactlyTheShortWins(t *testing.T) {
	forEndgames(t, 4, func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax) {
		value := truth.Value(p)
		for depth := 1; depth < 10; depth += 2 {
			s.Clear()
			a := s.Solve(t.Context(), p, solver.Request{Limits: solver.Limits{Depth: depth}})
			checkAnalysis(t, a, trueMoves(p, truth), false)
			if reference.Top-max(value, -value) <= depth && !a.Exact() {
				t.Fatalf("depth %d gave %+v for a value of %d", depth, a.Bounds, value)
			}
		}
	})
}

func TestSecureAgreesWithMinimax(t *testing.T) {
	forEndgames(t, 5, func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax) {
		value := solver.Score(truth.Value(p))
		for _, least := range []solver.Score{0, solver.WinIn(game.MaxPlies), solver.WinIn(3), solver.WinIn(6), solver.LossIn(5)} {
			move, ok := s.Secure(t.Context(), p, p.ToMove(), least)
			if ok != (value >= least) || ok && solver.Score(truth.MoveValue(p, move)) < least {
				t.Fatalf("Secure(%d) = %v, %v for a value of %d", least, move, ok, value)
			}
			if _, ok := s.Secure(t.Context(), p, p.ToMove().Other(), least); ok != (-value >= least) {
				t.Fatalf("Secure(%d) = %v for the other side, and a value of %d", least, ok, value)
			}
		}
	})
}

func TestBestMoveKeepsAWin(t *testing.T) {
	forEndgames(t, 6, func(t *testing.T, s *solver.Solver, p game.Position, truth reference.Minimax) {
		a := s.BestMove(t.Context(), p, solver.Request{Limits: solver.Limits{Nodes: 200_000}})
		if truth.Value(p) > 0 && truth.MoveValue(p, a.Line[0]) <= 0 {
			t.Fatalf("%v throws away a win", a.Line[0])
		}
	})
}
