package annotate

import (
	"cmp"
	"context"
	"encoding/json"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func newSolver(t *testing.T) *solver.Solver {
	t.Helper()
	return solvertest.New(t, solver.Options{Threads: 1})
}

func randomJob(random *rand.Rand, start game.Position, nodes uint64) Job {
	job := Job{Start: start, Budget: Budget{Position: solver.Limits{Nodes: nodes}}}
	for p := start; p.Status() == game.Ongoing; {
		moves := p.Moves()
		job.Moves = append(job.Moves, moves[random.IntN(len(moves))])
		p.Play(job.Moves[len(job.Moves)-1])
	}
	return job
}

func TestEndgamesMarkExactlyTheMovesThatWorsenTheResult(t *testing.T) {
	step := 20
	if os.Getenv("UTTT_ALL_ENDGAMES") != "" {
		step = 1
	} else if testing.Short() {
		step = 100
	}
	s := newSolver(t)
	for rows := range slices.Chunk(cases.Load("cases/endgames"), step) {
		row := rows[0]
		for _, move := range row.Position.Moves() {
			want := Blunder
			if strings.Contains(row.Cells["moves"], move.String()+":"+strings.ToUpper(row.Cells["result"][:1])) {
				want = NoMark
			}
			review := Run(t.Context(), s, Job{Start: row.Position, Moves: []game.Move{move}, Budget: Budget{Position: solver.Limits{Nodes: 1e9}}})
			if ply := review.Plies[0]; ply.Mark != want || review.ProvedFrom != 1 || ply.Best.Result().String() != row.Cells["result"] {
				t.Errorf("%s, %s: mark %q, want %q; best is a %s", row.Cells["position"], move, ply.Mark, want, ply.Best.Result())
			}
		}
	}
}

// blinkered knows the truth, but tells a random part of it beside random estimates.
type blinkered struct {
	truth  reference.Minimax
	random *rand.Rand
}

func (b blinkered) Evaluate(_ context.Context, p game.Position, _ solver.Request) solver.Analysis {
	exact := solver.Score(b.truth.Value(p))
	a := solver.Analysis{Position: p, Value: valueOf(solver.Bounds{Lower: exact, Upper: exact}, 0.5), Depth: b.random.IntN(9)}
	if p.Status() == game.Ongoing {
		a.Value = b.blurred(exact)
	}
	for _, move := range p.Moves() {
		a.Moves = append(a.Moves, solver.MoveValue{Move: move, Value: b.blurred(solver.Score(b.truth.MoveValue(p, move))), Line: []game.Move{move}})
	}
	return a
}

func (b blinkered) blurred(exact solver.Score) solver.Value {
	pick := func(far solver.Score) solver.Score {
		options := []solver.Score{far, far, exact}
		if min(far, exact) <= 0 && max(far, exact) >= 0 {
			options = append(options, 0)
		}
		return options[b.random.IntN(len(options))]
	}
	return valueOf(solver.Bounds{Lower: pick(solver.Unbounded().Lower), Upper: pick(solver.Unbounded().Upper)}, b.random.Float64())
}

func TestWhatAReviewCallsProvedIsTrue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	worsening, decided := 0, 0
	for i := range 200 {
		truth := reference.Minimax{}
		job := randomJob(random, reference.Endgame(random, game.AllRules()[i%5], 10), 300)
		job.Moves = job.Moves[:len(job.Moves)-random.IntN(2)]
		review := Run(t.Context(), blinkered{truth, random}, job)
		checkOneValue(t, review)
		if again := NewReview(job, review.Findings(), false); !reflect.DeepEqual(again, review) {
			t.Fatalf("game %d: its findings give another review", i)
		}
		lastChange := 0
		for n, p := range Positions(job.Start, job.Moves)[:len(job.Moves)] {
			if checkPly(t, truth, p, review.Plies[n]) {
				lastChange = n + 1
				worsening++
			}
		}
		if review.DecidedProved {
			if decided++; review.Decided != lastChange {
				t.Errorf("game %d: decided at %d, but the result last changed at %d", i, review.Decided, lastChange)
			}
		}
	}
	if worsening < 100 || decided < 20 {
		t.Errorf("only %d worsening moves and %d decided games were met", worsening, decided)
	}
}

// checkPly holds a verdict against the truth, and reports whether the move is worse than the best.
func checkPly(t *testing.T, truth reference.Minimax, p game.Position, ply Ply) bool {
	t.Helper()
	holds := func(b solver.Bounds, value int) bool { return int(b.Lower) <= value && value <= int(b.Upper) }
	best := truth.Value(p)
	if !holds(ply.Before.Bounds, best) || !holds(ply.Best.Bounds, best) {
		t.Fatalf("best play is worth %d, outside %+v", best, ply)
	}
	for _, move := range append(slices.Clone(ply.Before.Moves), ply.Played, ply.Best) {
		if value := truth.MoveValue(p, move.Move); !holds(move.Bounds, value) {
			t.Fatalf("%s is worth %d, outside %+v", move.Move, value, move.Bounds)
		}
	}
	worse := cmp.Compare(truth.MoveValue(p, ply.Played.Move), 0) < cmp.Compare(best, 0)
	if ply.Worsens && (!worse || ply.Mark != Blunder) || ply.Keeps && (worse || ply.Mark != NoMark) {
		t.Fatalf("worse is %t for %+v", worse, ply)
	}
	if secured := truth.MoveValue(p, ply.Best.Move); secured < int(ply.Before.Lower) {
		t.Fatalf("the best move is worth %d, less than is shown as proved: %+v", secured, ply)
	}
	if ply.Mark != NoMark && ply.Best.Move == ply.Played.Move {
		t.Fatalf("a marked move is its own better move: %+v", ply)
	}
	return worse
}

func TestANodeLimitGivesOneReviewThatSurvivesJSON(t *testing.T) {
	job := randomJob(rand.New(rand.NewPCG(3, 4)), game.Start(game.Standard), 5000)
	first, second := Run(t.Context(), newSolver(t), job), Run(t.Context(), newSolver(t), job)
	data, err := json.Marshal(second)
	if err != nil {
		t.Fatal(err)
	}
	var decoded Review
	if err := json.Unmarshal(data, &decoded); err != nil || !reflect.DeepEqual(first, decoded) {
		t.Errorf("the reviews differ (%v)", err)
	}
}

func TestAnInterruptedReviewMarksOnlyByProof(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := randomJob(rand.New(rand.NewPCG(5, 6)), game.Start(game.Standard), 5000)
	job.Progress = func(done float64) {
		if done > 0.2 {
			cancel()
		}
	}
	review := Run(ctx, newSolver(t), job)
	if !review.Interrupted || review.ProvedFrom == 0 || review.Plies[0].Judged() {
		t.Errorf("interrupted %t, proved from %d, first move judged %t", review.Interrupted, review.ProvedFrom, review.Plies[0].Judged())
	}
	for i, ply := range review.Plies {
		if ply.Before.Skipped && ply.Mark != NoMark && !ply.Worsens {
			t.Errorf("ply %d is marked by a guess", i+1)
		}
	}
}

func TestTheGivenOpeningIsChargedToNobody(t *testing.T) {
	job := randomJob(rand.New(rand.NewPCG(9, 10)), game.Start(game.Standard), 500)
	whole := Run(t.Context(), newSolver(t), job)
	given := 1 + slices.IndexFunc(whole.Plies, func(ply Ply) bool { return ply.Mark != NoMark })
	record := notation.Game{Start: job.Start, Variation: notation.NewVariation(job.Moves)}
	record.Plies[given-1].Comments = []string{EndOfOpening}

	review := NewReview(NewJob(record, job.Budget), whole.Findings(), false)
	for i, ply := range review.Plies {
		if i < given && (ply.Mark != NoMark || ply.Judged()) || i >= given && !reflect.DeepEqual(ply, whole.Plies[i]) {
			t.Errorf("with %d moves given, ply %d is %+v", given, i+1, ply)
		}
	}
	if counted := review.Tally(game.X).Moves + review.Tally(game.O).Moves; counted != len(job.Moves)-given {
		t.Errorf("%d of %d moves count, with %d given", counted, len(job.Moves), given)
	}
}
