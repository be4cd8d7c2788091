package compact

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

type mapMemory map[game.Key]proved.Value

func (mapMemory) Prefetch(game.Key) {}

func (m mapMemory) Recall(key game.Key) proved.Value {
	if v, ok := m[key]; ok {
		return v
	}
	return proved.Open()
}

func (m mapMemory) Keep(key game.Key, v proved.Value, _ int) { m[key] = v }

func isTrue(v proved.Value, p game.Position, truth reference.Minimax) bool {
	for _, move := range p.Moves() {
		if (v.Move == move || v.Move == game.NoMove) && proved.Score(truth.MoveValue(p, move)) < v.Lower {
			return false
		}
	}
	return proved.Score(truth.Value(p)) <= v.Upper && (v.Move == game.NoMove || p.Check(v.Move) == nil)
}

// sprintBothWays checks the two sprints from a position, and counts those that proved more than static tests do.
func sprintBothWays(t *testing.T, c *Position, s *Sprinter, p game.Position, truth reference.Minimax) (longOnes int) {
	t.Helper()
	// The positions come in a map's order, so the question comes from the position.
	q := randomQuestion(rand.New(rand.NewPCG(p.Key().Slot, 0)), 11)
	if !mayExpand(&p, q) {
		return 0
	}
	c.Reset(&p, q, nil, game.Key{})
	patterns, marks, empty, target := c.patterns, c.marks, c.empty, q.Target(p.ToMove())
	for _, succeeds := range []bool{true, false} {
		v, steps := c.Sprint(s, succeeds, 5+int(p.Key().Check%100), 20*Doubling)
		if !isTrue(v, p, truth) || v != proved.Open() && (!v.Decides(target) || v.Lower >= target != succeeds) || c.patterns != patterns || c.marks != marks || c.empty != empty {
			t.Fatalf("%s, %+v: %+v", notation.FormatPosition(p), q, v)
		}
		longOnes += count(v != proved.Open() && steps > 2)
	}
	return longOnes
}

func TestEverySprintAgreesWithMinimax(t *testing.T) {
	c := new(Position)
	for _, rules := range game.AllRules() {
		random, longOnes := rand.New(rand.NewPCG(4, uint64(rules))), 0
		for range 60 {
			truth, memory := reference.Minimax{}, mapMemory{}
			truth.Value(reference.Endgame(random, rules, 11))
			sprinter, byKey := NewSprinter(memory), map[game.Key]game.Position{}
			for p := range truth {
				byKey[KeyOf(&p, game.X)], byKey[KeyOf(&p, game.O)] = p, p
				longOnes += sprintBothWays(t, c, sprinter, p, truth)
			}
			for key, v := range memory {
				if p, ok := byKey[key]; !ok || !isTrue(v, p, truth) {
					t.Fatalf("%s: %+v was kept, under a known key: %v", notation.FormatPosition(p), v, ok)
				}
			}
		}
		if longOnes < 100 {
			t.Errorf("%v: only %d sprints proved anything beyond static tests", rules, longOnes)
		}
	}
}

func TestTheHunchLearnsWhatItIsTold(t *testing.T) {
	c, random := new(Position), rand.New(rand.NewPCG(5, 5))
	for taught := 0; taught < 20; {
		p, q, sprinter := reference.Endgame(random, game.Original, 45), proved.Wins(game.X), NewSprinter(nil)
		if !mayExpand(&p, q) {
			continue
		}
		c.Reset(&p, q, nnue.Guide(game.Original), game.Key{})
		children, _, _ := c.Expand()
		if children < 3 {
			continue
		}
		numbers, favourite := make([]float32, children), random.IntN(children)
		for i := range numbers {
			numbers[i] = 40
		}
		numbers[favourite] = 2
		for range 30 {
			c.Teach(sprinter, numbers)
		}
		f, all := &c.frames[0], &sprinter.choices[0]
		danger, _ := c.danger(f, f.big[f.toMove])
		c.rate(sprinter, f, f.big[f.toMove], danger, f.playable(), all)
		best := all.best
		if taught++; all.move(best.option()) != c.Children[favourite] || best.dearness() > 2*Doubling {
			t.Errorf("%s: %v at %d, and not %v", notation.FormatPosition(p), all.move(best.option()), best.dearness(), c.Children[favourite])
		}
	}
}
