package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/ordered"
)

// maxBarrenGames is how many games in a row may give nothing before the criteria
// are taken to be out of reach.
const maxBarrenGames = 2000

// ErrBarren ends a generation that has stopped finding puzzles.
var ErrBarren = errors.New("allow other lengths or more nodes")

// Order says what to generate.
type Order struct {
	Rules game.Rules
	Count int
	Seed  uint64
	// Graded asks for an equal share of each difficulty, easiest first.
	Graded bool
	// Progress, if not nil, is told after each game how many puzzles there are.
	Progress func(puzzles int)
}

// Distinct tells new positions from those it has seen, mirror images included.
type Distinct map[game.Position]struct{}

// Add reports whether the position is new.
func (d Distinct) Add(p game.Position) bool {
	canonical, _ := p.Canonical()
	_, seen := d[canonical]
	d[canonical] = struct{}{}
	return !seen
}

// Generate hands out distinct puzzles from self-play, at most one from a game.
// If it fails or ctx ends, it still hands out those that it has.
func (f Finder) Generate(ctx context.Context, order Order, take func(Puzzle) error) error {
	var all []Puzzle
	hold := take
	if order.Graded {
		hold = func(p Puzzle) error {
			all = append(all, p)
			return nil
		}
	}
	failure := f.generate(ctx, order, hold)
	slices.SortStableFunc(all, func(a, b Puzzle) int { return int(a.Difficulty) - int(b.Difficulty) })
	for _, p := range all {
		if err := take(p); err != nil {
			return err
		}
	}
	return failure
}

func (f Finder) generate(ctx context.Context, order Order, take func(Puzzle) error) error {
	scanGame := func(ctx context.Context, n uint64) Found {
		// Before a position in doubt, the rest are nearly always in doubt too.
		return f.scan(ctx, selfPlay(order.Rules, order.Seed, n), 0)
	}
	wanted, seen := order.shares(), Distinct{}
	made, barren := 0, 0
	for _, found := range ordered.Map(ctx, f.limits(), gameNumbers(), scanGame) {
		if found.Err != nil || ctx.Err() != nil {
			return cmp.Or(found.Err, ctx.Err())
		}
		barren++
		if i := slices.IndexFunc(found.Puzzles, func(p Puzzle) bool { return wanted[p.Difficulty] > 0 && seen.Add(p.Position) }); i >= 0 {
			wanted[found.Puzzles[i].Difficulty]--
			made, barren = made+1, 0
			if err := take(found.Puzzles[i]); err != nil || made == order.Count {
				return err
			}
		}
		if barren == maxBarrenGames {
			return fmt.Errorf("made %d of %d puzzles, then played %d games without one: %w", made, order.Count, barren, ErrBarren)
		}
		if order.Progress != nil {
			order.Progress(made)
		}
	}
	return ctx.Err()
}

// shares returns how many puzzles of each difficulty may be made.
func (o Order) shares() (shares [difficulties]int) {
	for d := range shares {
		if shares[d] = o.Count; o.Graded {
			shares[d] = (o.Count + difficulties - 1 - d) / difficulties
		}
	}
	return shares
}

func gameNumbers() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for n := range uint64(math.MaxUint64) {
			if !yield(n) {
				return
			}
		}
	}
}
