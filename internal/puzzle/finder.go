package puzzle

import (
	"context"
	"iter"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/ordered"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Finder looks through games, one on each thread. Every game gets a new solver
// with one thread and no store, so what is found in it never depends on the other
// games or on the number of threads.
type Finder struct {
	Criteria
	Threads int
	// HashBytes is the size of each game's table.
	HashBytes int64
}

// Found is what a game held.
type Found struct {
	// Puzzles are in the order of the game.
	Puzzles []Puzzle
	// InDoubt counts the positions that the limits left open.
	InDoubt int
	Err     error
}

// Search yields each game with what it held, in their order. Once ctx ends it
// yields what is known of the games that were begun.
func Search[Game any](ctx context.Context, f Finder, games iter.Seq[Game], positions func(Game) []game.Position) iter.Seq2[Game, Found] {
	return ordered.Map(ctx, f.limits(), games, func(ctx context.Context, g Game) Found {
		return f.scan(ctx, positions(g), game.MaxPlies)
	})
}

func (f Finder) limits() ordered.Limits {
	const aheadPerThread = 8
	return ordered.Limits{InFlight: f.Threads, Ahead: aheadPerThread * f.Threads}
}

// scan goes from the end of a game, where proofs are cheap and help those before,
// and gives up after so many positions in doubt.
func (f Finder) scan(ctx context.Context, positions []game.Position, patience int) (found Found) {
	s, err := solver.New(solver.Options{Threads: 1, HashBytes: f.HashBytes})
	if err != nil {
		return Found{Err: err}
	}
	defer s.Close()
	e := examiner{Criteria: f.Criteria, solver: s}
	for _, p := range slices.Backward(positions) {
		if found.InDoubt > patience || ctx.Err() != nil {
			break
		}
		switch puzzle, is := e.examine(ctx, p); is {
		case yes:
			found.Puzzles = append(found.Puzzles, puzzle)
		case inDoubt:
			found.InDoubt++
		case no:
		}
	}
	slices.Reverse(found.Puzzles)
	return found
}
