package solver_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// moveScores reads a cell such as "2-2:W11 2-4:L12 2-5:D".
func moveScores(t *testing.T, cell string) map[game.Move]solver.Score {
	t.Helper()
	scores := map[game.Move]solver.Score{}
	for field := range strings.FieldsSeq(cell) {
		plies, _ := strconv.Atoi(field[5:])
		scores[game.NewMove(int(field[0]-'1'), int(field[2]-'1'))] = map[byte]solver.Score{'W': solver.WinIn(plies), 'L': solver.LossIn(plies)}[field[4]]
	}
	return scores
}

func setUps(t *testing.T) map[string]solver.Options {
	return map[string]solver.Options{
		"one thread":              {Threads: 1},
		"threads and a store":     {Threads: 3, Store: newMemoryStore(t)},
		"threads and a 1MiB hash": {Threads: 2, HashBytes: 1 << 20},
	}
}

func TestEndgames(t *testing.T) {
	rows := cases.Load("cases/endgames")
	for name, options := range setUps(t) {
		t.Run(name, func(t *testing.T) {
			s := newSolver(t, options)
			for i, row := range rows {
				if testing.Short() && i%10 != 0 {
					continue
				}
				truth := moveScores(t, row.Cells["moves"])
				for _, goal := range []solver.Goal{goals[i%len(goals)], solver.GoalMoves} {
					a := s.Solve(t.Context(), row.Position, solver.Request{Goal: goal})
					checkAnalysis(t, a, truth, goal == solver.GoalMoves)
					checkGoal(t, a, goal)
				}
			}
		})
	}
}

func TestEvaluateProvesEndgames(t *testing.T) {
	s := newSolver(t, solver.Options{Threads: 2})
	for i, row := range cases.Load("cases/endgames") {
		if testing.Short() && i%10 != 0 {
			continue
		}
		a := s.Evaluate(t.Context(), row.Position, solver.Request{Goal: solver.GoalMoves})
		checkAnalysis(t, a, moveScores(t, row.Cells["moves"]), true)
		checkGoal(t, a, solver.GoalMoves)
	}
}

func TestTraps(t *testing.T) {
	for name, options := range setUps(t) {
		s := newSolver(t, options)
		for _, row := range cases.Load("cases/traps") {
			a := s.Solve(t.Context(), row.Position, solver.Request{Goal: solver.GoalResult})
			if got := a.Result().String(); got != row.Cells["result"] {
				t.Errorf("%s: %s is a %s, not a %s", name, row.Cells["position"], row.Cells["result"], got)
			}
		}
	}
}

func TestSpeedSuitesAgree(t *testing.T) {
	s := newSolver(t, solver.Options{Threads: 2})
	affordable := 300_000
	if testing.Short() {
		affordable = 20_000
	}
	for _, suite := range []string{"standard-34", "standard-30", "original-42", "original-38", "codingame-34"} {
		for _, row := range cases.Load("speed/" + suite) {
			if nodes, err := strconv.Atoi(row.Cells["prover_nodes"]); err != nil || nodes > affordable {
				continue
			}
			a := s.Solve(t.Context(), row.Position, solver.Request{Goal: solver.GoalWin})
			checkGoal(t, a, solver.GoalWin)
			if (a.Result() == solver.Win) != (row.Cells["wins"] == "yes") {
				t.Errorf("%s: %v, but wins is %s", row.Cells["id"], a.Result(), row.Cells["wins"])
			}
		}
	}
}
