package race

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

var (
	openings    = flag.Int("openings", 60, "how many early positions to compare with the solver")
	solverNodes = flag.Uint64("solver-nodes", 10_000, "the solver's budget for each deadline")
)

// earlyPosition follows the book's strategy against random replies, or plays at random throughout.
func earlyPosition(random *rand.Rand) game.Position {
	p, plies, guided := game.Start(game.Original), 2+random.IntN(36), random.IntN(4) > 0
	for p.Ply() < plies {
		moves := p.Moves()
		move := moves[random.IntN(len(moves))]
		if advised, ok := book.Centre(p, true); ok && guided && p.ToMove() == game.X {
			move = advised
		}
		if next := p.After(move); next.Status() != game.Ongoing {
			break
		}
		p.Play(move)
	}
	return p
}

// Minimax cannot reach the nearly empty boards on which the lower bound is proved.
// The solver can, and shares no search code with the race.
func TestAgreesWithTheSolverOnEarlyPositions(t *testing.T) {
	random, r := rand.New(rand.NewPCG(7, 7)), newRace(t, 1<<26)
	s, compared := solvertest.New(t, solver.Options{Threads: 1}), map[bool]int{}
	for range *openings {
		p := earlyPosition(random)
		for deadline := (p.Ply() + 1) | 1; deadline < game.MaxPlies; deadline += 2 {
			q := proved.WinsWithin(game.X, deadline-p.Ply())
			bounds := (*engine.Engine)(s).Ask(t.Context(), p, q, *solverNodes).Steps[0].Bounds
			if !q.AnsweredBy(bounds, p.ToMove()) {
				break
			}
			want := bounds.Lower >= proved.WinIn(q.Plies)
			if p.ToMove() == game.O {
				want = bounds.Upper <= proved.LossIn(q.Plies)
			}
			if got, err := r.Wins(t.Context(), p, By(deadline)); err != nil || got != want {
				t.Fatalf("%s: wins by %d is %v, %v", notation.FormatPosition(p), deadline, got, err)
			}
			if compared[want]++; want {
				break
			}
		}
	}
	t.Logf("%d wins and %d failures agree", compared[true], compared[false])
	if min(compared[true], compared[false]) < *openings/10 {
		t.Error("that is too few")
	}
}
