package compact

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// randomSprinter has weights of every size, and one tag in 64 matches.
func randomSprinter(random *rand.Rand) *Sprinter {
	s := NewSprinter(nil)
	for i := range s.hunch.common {
		s.hunch.common[i] = int16(random.Uint32())
	}
	for _, weights := range []*hashedWeights{&s.hunch.cell, &s.hunch.fromBoard, &s.hunch.toBoard} {
		for i := range weights {
			weights[i] = int16(random.Uint32())
		}
	}
	return s
}

func TestWeighingAgreesWithItsPlainVersion(t *testing.T) {
	c := new(Position)
	for _, rules := range game.AllRules() {
		random := rand.New(rand.NewPCG(6, uint64(rules)))
		s := randomSprinter(random)
		for range 1500 {
			p, q := reference.Endgame(random, rules, 8+random.IntN(45)), randomQuestion(random, 25)
			if !mayExpand(&p, q) {
				continue
			}
			c.Reset(&p, q, nil, game.Key{})
			f, all := &c.frames[0], &s.choices[0]
			danger, _ := c.danger(f, f.big[f.toMove])
			c.rate(s, f, f.big[f.toMove], danger, f.playable(), all)
			weigh(all, &s.hunch, &c.empty, &c.patterns[f.toMove])
			plain := *all
			weighPlain(&plain, &s.hunch, &c.empty, &c.patterns[f.toMove])
			if plain != *all {
				t.Fatalf("%s, %+v:\n%+v, and not\n%+v", notation.FormatPosition(p), q, *all, plain)
			}
		}
	}
}
