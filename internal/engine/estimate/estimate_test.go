package estimate

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

func newSearcher(t testing.TB, rules game.Rules, without Technique) *Searcher {
	t.Helper()
	table, err := tt.New(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(table.Close)
	s := New(table, new(effort.Meter))
	s.Network, s.Without = nnue.Value(rules), without
	s.meter.Start(effort.UpTo(1 << 40))
	return s
}

func always(Result) bool { return true }

// negamax is the search with no window, table or ordering.
func negamax(s *Searcher, p game.Position, ply, depth int) Score {
	if score, over := outcome(&p, ply); over {
		return score
	}
	if depth == 0 {
		s.setRoot(&p)
		return s.evaluate(0)
	}
	best := -infinity
	for _, move := range p.Moves() {
		best = max(best, -negamax(s, p.After(move), ply+1, depth-1))
	}
	return best
}

func TestOrderingAndWindowsDoNotChangeTheScore(t *testing.T) {
	for _, rules := range game.AllRules() {
		s := newSearcher(t, rules, Reductions|Futility|Quiescence)
		positions := reference.Game(rand.New(rand.NewPCG(1, uint64(rules))), rules)
		for i := 3; i < len(positions)-1; i += 4 {
			s.table.Clear()
			if got, want := s.Deepen(&positions[i], 4, always).Score, negamax(s, positions[i], 0, 4); got != want {
				t.Errorf("%v, ply %d: %d, but negamax gives %d", rules, i, got, want)
			}
		}
	}
}

func TestPruningStillFindsTheResultOfAnEndgame(t *testing.T) {
	const games, allowedMisses = 60, 2
	for _, rules := range game.AllRules() {
		s, random, misses := newSearcher(t, rules, 0), rand.New(rand.NewPCG(2, uint64(rules))), 0
		for range games {
			p, truth := reference.Endgame(random, rules, 10), reference.Minimax{}
			line := s.Deepen(&p, 20, always).Line
			if kept := truth.MoveValue(p, line[0]); min(max(kept, -1), 1) != min(max(truth.Value(p), -1), 1) {
				misses++
			}
			for _, move := range line {
				if err := p.Check(move); err != nil {
					t.Fatalf("line %v: %v", line, err)
				}
				p.Play(move)
			}
		}
		if misses > allowedMisses {
			t.Errorf("%v: %d of %d moves lose the result", rules, misses, games)
		}
	}
}

func TestANodeAllocatesNothing(t *testing.T) {
	s, p := newSearcher(t, game.Standard, 0), game.Start(game.Standard)
	s.setRoot(&p)
	search := func() {
		s.table.Clear()
		s.search(0, 7, -infinity, infinity, unknown)
	}
	if allocations := testing.AllocsPerRun(2, search); allocations > 0 {
		t.Errorf("%v allocations in a search", allocations)
	}
}
