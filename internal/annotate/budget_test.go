package annotate

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// sleeper proves at once that the positions from a ply on are drawn, and spends
// all its time on the others. Its estimates swing widely from ply to ply.
type sleeper struct {
	provedFrom int
	order      []int
	spent      [game.MaxPlies + 1]time.Duration
}

func (s *sleeper) Evaluate(_ context.Context, p game.Position, r solver.Request) solver.Analysis {
	a := solver.Analysis{Position: p, Value: draw, Depth: 5}
	if p.Ply() < s.provedFrom {
		a.Value, a.Time = guess(0.5), r.Limits.Time
		if p.Ply() < s.provedFrom-2 {
			a.Expected = 0.8
		}
	}
	for _, move := range p.Moves() {
		a.Moves = append(a.Moves, solver.MoveValue{Move: move, Value: a.Value, Line: []game.Move{move}})
	}
	time.Sleep(a.Time)
	s.order = append(s.order, p.Ply())
	s.spent[p.Ply()] += a.Time
	return a
}

func openingJob(plies int, budget Budget) Job {
	job := Job{Start: game.Start(game.Standard), Budget: budget}
	for p := job.Start; len(job.Moves) < plies; p.Play(job.Moves[len(job.Moves)-1]) {
		job.Moves = append(job.Moves, p.Moves()[0])
	}
	return job
}

func TestGameTimeGoesEvenlyToUnprovedPositionsAndThenToTheLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		evaluator, started := &sleeper{provedFrom: 10}, time.Now()
		review := Run(t.Context(), evaluator, openingJob(20, Budget{}))
		if took := time.Since(started); took != defaultGameTime {
			t.Errorf("the game took %v", took)
		}
		if first := evaluator.order[:21]; first[0] != 20 || !slices.IsSortedFunc(first, func(a, b int) int { return b - a }) {
			t.Errorf("the order is %v, not backwards", evaluator.order)
		}
		if spent := evaluator.spent; spent[0] <= defaultGameTime/21 || slices.Max(spent[:9]) != slices.Min(spent[:9]) || spent[9] < 2*spent[0] {
			t.Errorf("the shares are %v", spent[:10])
		}
		for i, ply := range review.Plies {
			if ply.Mark != NoMark {
				t.Errorf("ply %d is marked for a swing between searches", i+1)
			}
		}
		if review.ProvedFrom != 11 {
			t.Errorf("proved from %d, want 11", review.ProvedFrom)
		}
	})
}

func TestAllLimitsHold(t *testing.T) {
	for _, budget := range []Budget{
		{Position: solver.Limits{Time: time.Second}},
		{Position: solver.Limits{Time: time.Second}, Game: time.Hour},
		{Position: solver.Limits{Time: time.Second}, Game: 3 * time.Second},
		{Position: solver.Limits{Time: time.Second}, Game: time.Nanosecond},
	} {
		synctest.Test(t, func(t *testing.T) {
			evaluator, started := &sleeper{provedFrom: 30}, time.Now()
			Run(t.Context(), evaluator, openingJob(20, budget))
			if took := time.Since(started); budget.Game != 0 && took > budget.Game+21*leastTime {
				t.Errorf("%+v: the game took %v", budget, took)
			}
			if spent := evaluator.spent[:21]; slices.Min(spent) <= 0 || slices.Max(spent) > time.Second {
				t.Errorf("%+v: the positions took %v", budget, spent)
			}
		})
	}
}
