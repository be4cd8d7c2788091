package match

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Generator makes random openings, no two of which lead to the same position or
// to mirror images. The same fields give the same openings.
type Generator struct {
	Rules game.Rules
	Plies int
	Seed  uint64
	// Expected, if not nil, estimates a position's score from 0 to 1. Twice as many
	// openings are then drawn as are wanted, and the more lopsided half is dropped.
	Expected func(game.Position) float64
}

// Openings returns count openings, or fewer if no more of that length turn up.
func (g Generator) Openings(count int) []Line {
	if g.Expected == nil {
		return g.draw(count)
	}
	drawn := g.draw(2 * count)
	if len(drawn) <= count {
		return drawn
	}
	tilts, order := make([]float64, len(drawn)), make([]int, len(drawn))
	for i, line := range drawn {
		tilts[i], order[i] = math.Abs(g.Expected(line.Position())-0.5), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(tilts[a], tilts[b]) })
	// Back in the order drawn, a match that stops early still sees a fair sample.
	slices.Sort(order[:count])
	kept := make([]Line, count)
	for i := range kept {
		kept[i] = drawn[order[i]]
	}
	return kept
}

// Balanced returns Openings, with a short search for Expected.
func (g Generator) Balanced(ctx context.Context, count int) ([]Line, error) {
	const nodesToJudge, tableBytes = 2000, 1 << 20
	judge, err := solver.New(solver.Options{Threads: 1, HashBytes: tableBytes})
	if err != nil {
		return nil, err
	}
	defer judge.Close()
	g.Expected = func(p game.Position) float64 {
		if ctx.Err() != nil {
			return 0
		}
		return judge.BestMove(ctx, p, solver.Request{Limits: solver.Limits{Nodes: nodesToJudge}}).Expected
	}
	return g.Openings(count), ctx.Err()
}

func (g Generator) draw(count int) []Line {
	const mostMissesInARow = 1000
	random := rand.New(rand.NewPCG(g.Seed, 0))
	seen := map[game.Position]bool{}
	var lines []Line
	for misses := 0; len(lines) < count && misses < mostMissesInARow; misses++ {
		line, end := g.randomLine(random)
		if canonical, _ := end.Canonical(); end.Status() == game.Ongoing && !seen[canonical] {
			seen[canonical] = true
			lines = append(lines, line)
			misses = 0
		}
	}
	return lines
}

func (g Generator) randomLine(random *rand.Rand) (line Line, end game.Position) {
	line.Start = game.Start(g.Rules)
	end = line.Start
	for len(line.Moves) < g.Plies && end.Status() == game.Ongoing {
		moves := end.Moves()
		move := moves[random.IntN(len(moves))]
		line.Moves = append(line.Moves, move)
		end.Play(move)
	}
	return line, end
}
