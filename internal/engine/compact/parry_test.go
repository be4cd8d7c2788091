package compact

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestOnlyAnAttackerIsParriedAndAsThePlainTestSays(t *testing.T) {
	c := new(Position)
	for _, rules := range game.AllRules() {
		random, fired := rand.New(rand.NewPCG(12, uint64(rules))), 0
		for range 300 {
			p, q := game.Start(rules), proved.Wins(game.Side(random.IntN(2)))
			for c.Reset(&p, q, nil, game.Key{}); mayExpand(&p, q); {
				f, want := &c.frames[c.ply], p.ToMove() == q.Attacker && tactics.Parried(&p)
				if fired += count(want); c.parried(f, f.big[f.toMove].bigBoard) != want {
					t.Fatalf("%s, %+v", notation.FormatPosition(p), q)
				}
				moves := p.Moves()
				move := moves[random.IntN(len(moves))]
				c.Play(move)
				p.Play(move)
			}
		}
		if (fired == 0) != rules.TiesCountForBoth() {
			t.Errorf("%v: %d positions were parried", rules, fired)
		}
	}
}
