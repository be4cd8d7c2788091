package solver_test

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

var newSolver, newMemoryStore = solvertest.New, solvertest.NewStore

func playOut(t testing.TB, p game.Position, line []game.Move) game.Position {
	t.Helper()
	for _, move := range line {
		if err := p.Check(move); err != nil {
			t.Errorf("line %v: %v: %v", line, move, err)
			break
		}
		p.Play(move)
	}
	return p
}

// checkValue holds a value and its line against the true score.
func checkValue(t *testing.T, p game.Position, v solver.Value, line []game.Move, truth solver.Score) {
	t.Helper()
	if !v.Valid() || truth < v.Lower || truth > v.Upper {
		t.Fatalf("bounds %+v, but the value is %d", v.Bounds, truth)
	}
	end := playOut(t, p, line)
	wantExpected, settled := map[solver.Result]float64{solver.Win: 1, solver.Draw: 0.5, solver.Loss: 0}[v.Result()]
	if !settled {
		if v.Expected <= 0 || v.Expected >= 1 || v.Expected == 0.5 {
			t.Fatalf("the estimate %v poses as a proof", v.Expected)
		}
		return
	}
	wantEnd := map[solver.Result]game.Status{solver.Win: game.WonBy(p.ToMove()), solver.Draw: game.Drawn, solver.Loss: game.WonBy(p.ToMove().Other())}[v.Result()]
	if v.Expected != wantExpected || end.Status() != wantEnd {
		t.Fatalf("%v has expected %v, and its line %v ends %v", v.Result(), v.Expected, line, end.Status())
	}
	if most, ok := v.PliesAtMost(); ok && (len(line) > most || v.Exact() && len(line) != most) {
		t.Fatalf("line %v does not fit %+v", line, v.Bounds)
	}
}

// checkAnalysis holds an analysis against the true score of each move.
func checkAnalysis(t *testing.T, a solver.Analysis, truth map[game.Move]solver.Score, allLines bool) {
	t.Helper()
	best := solver.LossIn(0)
	for _, score := range truth {
		best = max(best, score)
	}
	checkValue(t, a.Position, a.Value, a.Line, best)
	if len(a.Moves) != len(truth) || a.Line[0] != a.Moves[0].Move {
		t.Fatalf("%d moves of %d, and the line %v against the first, %v", len(a.Moves), len(truth), a.Line, a.Moves[0].Move)
	}
	if truth[a.Line[0]] < a.Lower {
		t.Fatalf("best move %v is worth %d, below %+v", a.Line[0], truth[a.Line[0]], a.Bounds)
	}
	for _, m := range a.Moves {
		if allLines {
			checkValue(t, a.Position, m.Value, m.Line, truth[m.Move])
		} else if truth[m.Move] < m.Lower || truth[m.Move] > m.Upper {
			t.Fatalf("%v has bounds %+v, but is worth %d", m.Move, m.Bounds, truth[m.Move])
		}
	}
}

// checkProof holds a proof against its contract.
func checkProof(t *testing.T, p game.Position, proof solver.Proof, truth reference.Minimax) {
	t.Helper()
	b, line := proof.Bounds, proof.Line
	if value := solver.Score(truth.Value(p)); value < b.Lower || value > b.Upper || len(line) > 0 && solver.Score(truth.MoveValue(p, line[0])) < b.Lower {
		t.Fatalf("%s: %+v for a value of %d", notation.FormatPosition(p), proof, value)
	}
	for _, move := range line {
		if b.Exact() && truth.MoveValue(p, move) != truth.Value(p) {
			t.Fatalf("%s: %v is not a best move, in %+v", notation.FormatPosition(p), move, proof)
		}
		p.Play(move)
	}
}

func checkStored(t *testing.T, store *solvertest.Store, truth reference.Minimax) {
	t.Helper()
	for p, proof := range store.Proofs {
		checkProof(t, p, proof, truth)
	}
}

func checkGoal(t *testing.T, a solver.Analysis, goal solver.Goal) {
	t.Helper()
	met := a.Lower > 0 || a.Upper <= 0
	met = met && (goal == solver.GoalWin || a.Result().Settled())
	met = met && (goal != solver.GoalFastest || a.Exact())
	for _, m := range a.Moves {
		met = met && (goal != solver.GoalMoves || m.Exact()) && (goal != solver.GoalMoveResults || m.Result().Settled())
	}
	if !met {
		t.Fatalf("goal %d is not met by %+v", goal, a)
	}
}

var goals = []solver.Goal{solver.GoalWin, solver.GoalResult, solver.GoalFastest, solver.GoalMoveResults, solver.GoalMoves}
