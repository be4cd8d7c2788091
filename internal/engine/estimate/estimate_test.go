package estimate

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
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
	s := New(table, SmallMemo(), new(effort.Meter))
	s.Network, s.Without = nnue.Value(rules), without
	s.meter.Start(effort.UpTo(1 << 40))
	return s
}

func always(Result) bool { return true }

// negamax is the search with no window, table, memo or ordering.
func negamax(s *Searcher, ply, plies int) Score {
	best := -infinity
	for _, c := range s.expand(ply, 0, s.listMoves()) {
		score := c.score()
		if plies > 1 && c.doubt() != settled {
			s.position.Play(c.move())
			score = -negamax(s, ply+1, plies-1)
			s.position.Undo()
		}
		best = max(best, score)
	}
	return best
}

func TestOrderingWindowsAndTheMemoDoNotChangeTheScore(t *testing.T) {
	for _, rules := range game.AllRules() {
		s := newSearcher(t, rules, AllTechniques&^Recall)
		for i, p := range reference.Game(rand.New(rand.NewPCG(1, uint64(rules))), rules) {
			if _, over := outcome(&p); over || i%3 != 1 {
				continue
			}
			s.table.Clear()
			if got, want := s.Deepen(&p, 4, always).Score, negamax(s, 0, 4); got != want {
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
			result, value := s.Deepen(&p, 20, always), min(max(truth.Value(p), -1), 1)
			if min(max(truth.MoveValue(p, result.Line[0]), -1), 1) != value {
				misses++
			}
			if result.Score.SeenToEnd() && result.Score*Score(value) <= 0 {
				t.Errorf("%v: a score of %d was seen to the end, but the result is %d", rules, result.Score, value)
			}
			for _, move := range result.Line {
				if err := p.Check(move); err != nil {
					t.Fatalf("line %v: %v", result.Line, err)
				}
				p.Play(move)
			}
		}
		if misses > allowedMisses {
			t.Errorf("%v: %d of %d moves lose the result", rules, misses, games)
		}
	}
}

func TestClearingTheTableForgetsTheMemo(t *testing.T) {
	s, p := newSearcher(t, game.CodinGame, 0), game.Start(game.CodinGame)
	first, nodes := s.Deepen(&p, 8, always), s.meter.Nodes()
	s.table.Clear()
	if again := s.Deepen(&p, 8, always); !reflect.DeepEqual(first, again) || s.meter.Nodes() != 2*nodes {
		t.Errorf("%+v in %d nodes, then %+v in %d", first, nodes, again, s.meter.Nodes()-nodes)
	}
}

func TestTheDoubtIsReadAsAMissInScore(t *testing.T) {
	var e nnue.Evaluation
	last := misses[childOf(0, &e).doubt()]
	for _, logits := range []float64{0.5, 0.25, 0.125} {
		e.Output[nnue.DoubtOutput] = int32(math.Log(logits) / nnue.DoubtScale * nnue.OutputScale)
		miss := misses[childOf(0, &e).doubt()]
		if share := float64(miss) / LogitScale / logits; share < 0.65 || share > 0.8 || miss >= last {
			t.Errorf("a miss of %v logits is read as %d, after %d", logits, miss, last)
		}
		last = miss
	}
}

func TestANodeAllocatesNothing(t *testing.T) {
	s, p := newSearcher(t, game.Standard, 0), game.Start(game.Standard)
	root := s.setRoot(&p, true)
	search := func() {
		s.table.Clear()
		s.search(0, 7*onePly, -infinity, infinity, root)
	}
	if allocations := testing.AllocsPerRun(2, search); allocations > 0 {
		t.Errorf("%v allocations in a search", allocations)
	}
}

func TestAShallowSearchIsSmallWhateverTheRootsDoubt(t *testing.T) {
	const plies, mostNodes = 2, 100_000
	for _, rules := range game.AllRules() {
		s, random := newSearcher(t, rules, 0), rand.New(rand.NewPCG(6, uint64(rules)))
		for range 4 {
			positions := reference.Game(random, rules)
			for i, p := range positions[:len(positions)-1] {
				for _, m := range p.Moves() {
					s.meter.Start(effort.UpTo(mostNodes))
					if _, ok := s.ScoreMove(&p, m, plies, 0); !ok {
						t.Fatalf("%v, ply %d: %v is extended beyond %d nodes", rules, i, m, mostNodes)
					}
				}
			}
		}
	}
}

func TestAHelperKeepsAPlyAheadOfItsLead(t *testing.T) {
	const leadDepth, maxDepth = 3, 5
	lead, helper, p := newSearcher(t, game.Standard, 0), newSearcher(t, game.Standard, 0), game.Start(game.Standard)
	helper.Lead = lead
	helperDepths := func() (depths []int) {
		helper.Deepen(&p, maxDepth, func(r Result) bool {
			depths = append(depths, r.Depth)
			return true
		})
		return depths
	}
	lead.Deepen(&p, maxDepth, func(r Result) bool {
		want := map[int][]int{leadDepth: {4, 5}, maxDepth: {maxDepth}}[r.Depth]
		if got := helperDepths(); want != nil && !slices.Equal(got, want) {
			t.Errorf("with the lead at depth %d, the helper searched %v", r.Depth, got)
		}
		return true
	})
	if got := helperDepths(); len(got) != maxDepth {
		t.Errorf("after the lead had finished, the helper searched %v", got)
	}
}
