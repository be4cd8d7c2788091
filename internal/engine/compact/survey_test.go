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
				for i, e := range c.Evaluate(count) {
					next := p.After(c.Children[i])
					network.Refresh(&accumulator, &next)
					network.Prepare(&plain[0], &accumulator, &next, 0, nil)
					if network.Run(plain[:], &accumulator, next.ToMove()); e.Output != plain[0].Output {
						t.Fatal(notation.FormatPosition(next))
					}
				}
				var sketch nnue.Sketch
				if c.sketch(&sketch); sketch != nnue.SketchOf(&p) {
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
