package compact

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func maySurvey(p *game.Position) bool { return p.Status() == game.Ongoing && !tactics.CanWinNow(p) }

// wipe does what another thread's search may do at any time, and puts other patterns in the first rows.
func wipe(network *nnue.Network, random *rand.Rand) {
	const rowsAfter = 10_000
	for wipes, row := network.Wipes(), uint32(0); network.Wipes() == wipes || row < rowsAfter; {
		row = network.BoardRow(random.IntN(9), nnue.Pattern(random.IntN(nnue.Patterns)))
	}
}

func TestSurveyGivesThePlainKeysAndEvaluations(t *testing.T) {
	c := new(Position)
	var accumulator nnue.Accumulator
	var plain [1]nnue.Evaluation
	for _, rules := range game.AllRules() {
		random, network := rand.New(rand.NewPCG(4, uint64(rules))), nnue.Value(rules)
		for range 30 {
			p := game.Start(rules)
			for c.ResetForSurvey(&p, network, game.Key{}); maySurvey(&p); {
				count, _, _ := c.Expand()
				if random.IntN(300) == 0 {
					wipe(network, random)
				}
				for i, e := range c.Evaluate(count) {
					next := p.After(c.Children[i])
					if network.Evaluate(&plain, &accumulator, &next, nil); e.Output != plain[0].Output {
						t.Fatal(notation.FormatPosition(next))
					}
				}
				var sketch nnue.Sketch
				if c.Sketch(&sketch); sketch != nnue.SketchOf(&p) {
					t.Fatalf("the sketch of %s", notation.FormatPosition(p))
				}
				moves := p.Moves()
				move := moves[random.IntN(len(moves))]
				foreseen := c.KeyAfter(move)
				c.Play(move)
				if p.Play(move); p.Status() == game.Ongoing && (c.Key() != KeyOf(&p, game.X) || c.Key() != foreseen) {
					t.Fatalf("the key of %s", notation.FormatPosition(p))
				}
			}
		}
	}
}

func surveyHolds(c *Position, p game.Position, truth reference.Minimax) bool {
	c.ResetForSurvey(&p, nnue.Value(p.Rules()), game.Key{})
	count, score, settled := c.Expand()
	result := func(s proved.Score) proved.Score { return min(max(s, -1), 1) }
	if settled != game.NoMove && (p.Check(settled) != nil || result(proved.Score(truth.MoveValue(p, settled))) != result(score)) {
		return false
	}
	for _, move := range p.Moves() {
		if next := p.After(move); slices.Contains(c.Children[:count], move) {
			if !maySurvey(&next) || tactics.Doomed(&next) {
				return false
			}
		} else if result(proved.Score(truth.MoveValue(p, move))) > result(score) {
			return false
		}
	}
	return count > 0 || settled != game.NoMove || tactics.Doomed(&p)
}

func TestSurveyLeavesOutNoBetterMove(t *testing.T) {
	c := new(Position)
	for _, rules := range game.AllRules() {
		random := rand.New(rand.NewPCG(5, uint64(rules)))
		for range 100 {
			truth := reference.Minimax{}
			truth.Value(reference.Endgame(random, rules, 9))
			for p := range truth {
				if maySurvey(&p) && !surveyHolds(c, p, truth) {
					t.Fatal(notation.FormatPosition(p))
				}
			}
		}
	}
}
