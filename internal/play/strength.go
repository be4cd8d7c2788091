package play

import (
	"context"
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Searcher is what a game needs of a solver.
type Searcher interface {
	BestMove(ctx context.Context, p game.Position, r solver.Request) solver.Analysis
}

// handicaps describes the strengths below FullStrength, from 1 up. Even a
// shallow search beats most people, so the weak ones also move at random.
var handicaps = [...]struct {
	depth       int
	randomShare float64
}{{1, 0.6}, {2, 0.3}, {3, 0.1}, {6, 0}}

// FullStrength is the highest strength. The lowest is 1.
const FullStrength = len(handicaps) + 1

// Opponent is the engine's side of a game.
type Opponent struct {
	Strength int
	// Full gives hints and the moves of FullStrength, within Limits.
	Full   Searcher
	Limits solver.Limits
	// Weak gives the moves of other strengths. It is a searcher of its own so that
	// it knows nothing of stored wins, or of what was found for a hint.
	Weak   Searcher
	Random *rand.Rand
}

func (o *Opponent) analyse(ctx context.Context, p game.Position) solver.Analysis {
	return o.Full.BestMove(ctx, p, solver.Request{Limits: o.Limits})
}

// move returns game.NoMove if ctx ended the search.
func (o *Opponent) move(ctx context.Context, p game.Position) game.Move {
	searcher, limits := o.Full, o.Limits
	if o.Strength < FullStrength {
		handicap := handicaps[o.Strength-1]
		if moves := p.Moves(); o.Random.Float64() < handicap.randomShare {
			return moves[o.Random.IntN(len(moves))]
		}
		searcher, limits.Depth = o.Weak, handicap.depth
	}
	analysis := searcher.BestMove(ctx, p, solver.Request{Limits: limits})
	if ctx.Err() != nil {
		return game.NoMove
	}
	return analysis.Line[0]
}
