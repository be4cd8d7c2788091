package compact

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestClinchersAreThePlainOnes(t *testing.T) {
	c := new(Position)
	for _, rules := range game.AllRules() {
		random, found := rand.New(rand.NewPCG(7, uint64(rules))), 0
		for range 100 {
			p, q := game.Start(rules), randomQuestion(random, 80)
			for c.Reset(&p, q, nil, game.Key{}); p.Status() == game.Ongoing; {
				f, me := &c.frames[c.ply], p.ToMove()
				mine, theirs := f.myClinch.clinchers(f.big[me]), f.theirClinch.opponents(f.big[me])
				if mine != tactics.Clinchers(&p, me, q) || theirs != tactics.Clinchers(&p, me.Other(), q) {
					t.Fatalf("%s, %+v: %09b and %09b", notation.FormatPosition(p), q, mine, theirs)
				}
				found += count(mine|theirs != 0)
				moves := p.Moves()
				move := moves[random.IntN(len(moves))]
				c.Play(move)
				p.Play(move)
			}
		}
		if found < 100 {
			t.Errorf("%v: only %d positions had a clincher", rules, found)
		}
	}
}
