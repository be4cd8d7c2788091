package book

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/solvertest"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func newEngine(t *testing.T, known solver.Store, nodes uint64) func(game.Position) game.Move {
	t.Helper()
	s := solvertest.New(t, solver.Options{Threads: 1, HashBytes: 8 << 20, Store: known})
	return func(p game.Position) game.Move {
		return s.BestMove(t.Context(), p, solver.Request{Limits: solver.Limits{Nodes: nodes}}).Line[0]
	}
}

func TestTheEngineAlwaysWinsAsX(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	anyMove := func(p game.Position) game.Move {
		moves := p.Moves()
		return moves[random.IntN(len(moves))]
	}
	for _, nodes := range []uint64{1, 500, 8000} {
		x, engine := newEngine(t, Over(nil), nodes), newEngine(t, nil, 1000)
		for round := range 12 {
			p := game.Start(bookRules[round%2])
			for p.Status() == game.Ongoing {
				switch {
				case p.ToMove() == game.X:
					p.Play(x(p))
				case round < 8 || p.Ply() < 4:
					p.Play(anyMove(p))
				default:
					p.Play(engine(p))
				}
			}
			if p.Status() != game.XWon || p.Ply() > 43 {
				t.Errorf("with %d nodes a move it ended in %s", nodes, notation.FormatPosition(p))
			}
		}
	}
}
