package annotate

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func checkOneValue(t *testing.T, review Review) {
	t.Helper()
	for i, ply := range review.Plies {
		next := review.Finding(i + 1)
		if math.Abs(ply.Played.Expected+next.Expected-1) > 1e-9 || ply.Best.Value != ply.Before.Value || ply.Best.Expected < ply.Played.Expected {
			t.Fatalf("ply %d: played %+v, best %+v, next %+v", i+1, ply.Played, ply.Best, next.Value)
		}
		for _, v := range append([]solver.MoveValue{ply.Best}, ply.Before.Moves...) {
			if exact := v.Expected == 0 || v.Expected == 0.5 || v.Expected == 1; exact != settled(v.Bounds) {
				t.Fatalf("ply %d: the score and the proof of %+v disagree", i+1, v)
			}
		}
	}
}

// checkLine wants a legal line, and for a proved result one that reaches it in time.
func checkLine(t *testing.T, p game.Position, v solver.MoveValue) {
	t.Helper()
	end, err := variation.Follow(p, v.Line)
	if err != nil || v.Line[0] != v.Move {
		t.Fatalf("%+v: %v", v, err)
	}
	want, proved := map[solver.Result]game.Status{
		solver.Win: game.WonBy(p.ToMove()), solver.Draw: game.Drawn, solver.Loss: game.WonBy(p.ToMove().Other()),
	}[v.Result()]
	most, decisive := v.PliesAtMost()
	if proved && end.Status() != want || decisive && (len(v.Line) > most || v.Exact() && len(v.Line) < most) {
		t.Fatalf("the line does not show %+v", v)
	}
}

func TestAtAnyNodeLimitValuesAgreeAndProofsHaveTheirLines(t *testing.T) {
	if testing.Short() {
		t.Skip("sixty reviews")
	}
	random, s, unproved := rand.New(rand.NewPCG(7, 8)), newSolver(t), 0
	for i := range 60 {
		s.Clear()
		job := randomJob(random, reference.Endgame(random, game.AllRules()[i%5], 32), 1<<random.IntN(13))
		review := Run(t.Context(), s, job)
		checkOneValue(t, review)
		for n, p := range Positions(job.Start, job.Moves)[:len(job.Moves)] {
			ply := review.Plies[n]
			for _, v := range append([]solver.MoveValue{ply.Best}, ply.Before.Moves...) {
				checkLine(t, p, v)
			}
			if ply.proved() {
				continue
			}
			if unproved++; ply.Best.Lower >= 0 {
				if _, secured := s.Secure(t.Context(), p.After(ply.Best.Move), ply.Side, 0); !secured {
					t.Fatalf("game %d, ply %d: the best move loses: %+v", i, n+1, ply.Best)
				}
			}
		}
	}
	if unproved < 100 {
		t.Errorf("the limits cut only %d searches short", unproved)
	}
}

func TestBestSecuresWhatIsProvedAtAnyNodeLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("forty reviews")
	}
	random, s := rand.New(rand.NewPCG(11, 12)), newSolver(t)
	for i := range 40 {
		truth := reference.Minimax{}
		job := randomJob(random, reference.Endgame(random, game.AllRules()[i%5], 12), 0)
		for nodes := uint64(1); nodes < 1000; nodes *= 3 {
			s.Clear()
			job.Budget.Position.Nodes = nodes
			review := Run(t.Context(), s, job)
			for n, p := range Positions(job.Start, job.Moves)[:len(job.Moves)] {
				checkPly(t, truth, p, review.Plies[n])
			}
			for _, move := range job.Start.Moves() {
				checkPly(t, truth, job.Start, review.Finding(0).Judge(job.Start.ToMove(), move))
			}
		}
	}
}

func TestHindsightSetsAMovesValueButMarksNothingByItself(t *testing.T) {
	for name, c := range map[string]struct {
		own, rival, later float64
		mark              Mark
	}{
		"both searches find fault":     {0.4, 0.6, 0.38, Blunder},
		"the later one finds less":     {0.4, 0.6, 0.54, Inaccuracy},
		"the later one finds none":     {0.4, 0.6, 0.9, NoMark},
		"only the later one finds any": {0.6, 0.59, 0.3, NoMark},
	} {
		ply, start := choose(guess(c.own), guess(c.rival)), game.Start(game.Standard)
		job := Job{Start: start.After(game.NewMove(1, 0)), Moves: []game.Move{ply.Played.Move}}
		review := NewReview(job, []Finding{ply.Before, {Value: guess(1 - c.later)}}, false)
		if ply = review.Plies[0]; ply.Mark != c.mark || ply.Played.Expected != c.later {
			t.Errorf("%s: the move has mark %q and value %v", name, ply.Mark, ply.Played.Expected)
		}
	}
}

func TestAMirrorImageIsNeverTheBetterMove(t *testing.T) {
	start := game.Start(game.Standard)
	p := start.After(game.NewMove(4, 4))
	before := Finding{}
	for _, move := range p.Moves() {
		before.Moves = append(before.Moves, solver.MoveValue{Move: move, Value: guess([2]float64{0.4, 0.3}[move.Cell()%2])})
	}
	review := NewReview(Job{Start: p, Moves: []game.Move{game.NewMove(4, 8)}}, []Finding{before, {Value: guess(0.62)}}, false)
	if ply := review.Plies[0]; ply.Best.Move != ply.Played.Move || ply.Fall != 0 {
		t.Errorf("one corner is better than another: %+v", ply)
	}
}
