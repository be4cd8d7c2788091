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
	Evaluate(ctx context.Context, p game.Position, r solver.Request) solver.Analysis
}

// handicaps describes the strengths below FullStrength, from 1 up. Even a
// shallow search beats most people, so the weak ones also move at random.
var handicaps = [...]struct {
	depth       int
	randomShare float64
}{{1, 0.6}, {2, 0.3}, {3, 0.1}, {6, 0}}

// FullStrength is the highest strength. The lowest is 1.
const FullStrength = len(handicaps) + 1

// slack is the expected score that a lower strength may give away on a move, so
// that it does not play one game over and over.
const slack = 0.02

// Opponent is the engine's side of a game. It keeps nothing between moves.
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
	return o.Full.BestMove(ctx, p, solver.Request{Limits: o.Limits, Book: true})
}

// Move chooses a move in a game that is not over, or game.NoMove if ctx has ended.
func (o *Opponent) Move(ctx context.Context, p game.Position) game.Move {
	moves := o.candidates(ctx, p)
	if ctx.Err() != nil {
		return game.NoMove
	}
	return moves[o.Random.IntN(len(moves))]
}

func (o *Opponent) candidates(ctx context.Context, p game.Position) []game.Move {
	if o.Strength == FullStrength {
		return o.analyse(ctx, p).Line[:1]
	}
	handicap, limits := handicaps[o.Strength-1], o.Limits
	if o.Random.Float64() < handicap.randomShare {
		return p.Moves()
	}
	limits.Depth = handicap.depth
	return nearBest(o.Weak.Evaluate(ctx, p, solver.Request{Goal: solver.GoalResult, Limits: limits}).Moves)
}

// nearBest returns the moves within slack of the first, that give up nothing that is proved of it.
func nearBest(ranked []solver.MoveValue) []game.Move {
	var moves []game.Move
	best := ranked[0]
	for _, m := range ranked {
		if m.Expected >= best.Expected-slack && m.Result() == best.Result() && (!best.Result().Settled() || m.Lower >= best.Lower) {
			moves = append(moves, m.Move)
		}
	}
	return moves
}
