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

func TestAStoppedContestKeepsAMoveThatHasOvertakenTheFavourite(t *testing.T) {
	const plies = 3
	for _, rules := range game.AllRules() {
		s, kept := newSearcher(t, rules, AllTechniques), 0
		for _, p := range reference.Game(rand.New(rand.NewPCG(6, uint64(rules))), rules)[10:20] {
			moves := p.Moves()
			s.meter.Start(effort.UpTo(1 << 30))
			earlier, exact := scoreEach(s, &p, moves, 1), scoreEach(s, &p, moves, plies)
			earlier[0].Score = maxEvaluation
			for nodes := uint64(1); nodes < 1000; nodes += nodes/2 + 1 {
				s.table.Clear()
				s.meter.Start(effort.UpTo(nodes))
				best, others, ok := s.Contest(&p, earlier, plies)
				if !ok || !s.meter.Stopped() {
					continue
				}
				kept++
				if best.Score != exact[slices.Index(moves, best.Line[0])].Score || best.Score <= exact[0].Score ||
					len(others) != len(moves)-1 || slices.ContainsFunc(others, func(r Result) bool { return r.Score >= best.Score }) {
					t.Errorf("%v, ply %d, %d nodes: %+v and %+v, but alone they score %+v", rules, p.Ply(), nodes, best, others, exact)
				}
			}
		}
		if kept == 0 {
			t.Errorf("%v: no stopped contest had a result", rules)
		}
	}
}
