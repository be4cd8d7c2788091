package estimate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func scoreEach(s *Searcher, p *game.Position, moves []game.Move, plies int) []Result {
	results := make([]Result, len(moves))
	for i, m := range moves {
		s.table.Clear()
		results[i], _ = s.ScoreMove(p, m, plies, 0)
	}
	s.table.Clear()
	return results
}

func TestAContestFindsTheBestOfTheMovesThatItIsGiven(t *testing.T) {
	const plies = 4
	for _, rules := range game.AllRules() {
		s := newSearcher(t, rules, AllTechniques)
		positions := reference.Game(rand.New(rand.NewPCG(5, uint64(rules))), rules)
		for i := 1; i < len(positions)-1; i += 3 {
			p := &positions[i]
			moves := p.Moves()
			moves = moves[max(len(moves)-4, 0):]
			earlier, exact := scoreEach(s, p, moves, 1), scoreEach(s, p, moves, plies)
			best, others, _ := s.Contest(p, earlier, plies)
			if len(others) != len(moves)-1 || exact[slices.Index(moves, best.Line[0])].Score != best.Score {
				t.Fatalf("%v, ply %d: %+v and %+v, but alone they score %+v", rules, i, best, others, exact)
			}
			for _, r := range others {
				at := slices.Index(moves, r.Line[0])
				if exact[at].Score > best.Score || r.Score >= best.Score || r.Score < min(exact[at].Score, earlier[at].Score, best.Score-1) {
					t.Errorf("%v, ply %d: beside %+v, %+v comes from %+v and alone scores %+v", rules, i, best, r, earlier[at], exact[at])
				}
			}
		}
	}
}

func TestAStoppedContestSaysSo(t *testing.T) {
	s, p := newSearcher(t, game.Standard, 0), game.Start(game.Standard)
	earlier := scoreEach(s, &p, p.Moves()[:9], 1)
	s.meter.Start(effort.UpTo(100))
	if _, _, ok := s.Contest(&p, earlier, 12); ok {
		t.Error("12 plies in 100 nodes")
	}
}
