package compact

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestRowsAndSumsFollowALearnerAsItChanges(t *testing.T) {
	tuned, err := nnue.NewCopy()
	if err != nil {
		t.Fatal(err)
	}
	defer tuned.Close()
	learner, c := nnue.Learner{Copy: tuned}, new(Position)
	for _, rules := range game.AllRules() {
		learner.Start(nnue.LengthGuide(rules))
		random := rand.New(rand.NewPCG(4, uint64(rules)))
		for range 30 {
			positions := reference.Game(random, rules)
			p, q := positions[random.IntN(len(positions)-1)], randomQuestion(random, 60)
			for c.Reset(&p, q, learner.Network, game.Key{}); mayExpand(&p, q); {
				count, _, _ := c.Expand()
				if count == 0 {
					break
				}
				i := random.IntN(count)
				move, asChild := c.Children[i], c.Evaluate(count)[i].Output
				c.Play(move)
				p, q = p.After(move), q.AfterMove()
				rows := c.Rows()
				if want := plainOutput(learner.Network, &p, q); asChild != want || *learner.Predict(rules, &rows) != want {
					t.Fatalf("%s, %+v", notation.FormatPosition(p), q)
				}
				learner.Correct(&rows, &nnue.Errors{1: nnue.ErrorScale, 5: -nnue.ErrorScale}, 500)
				if c.SumAgain(); random.IntN(8) == 0 {
					learner.Start(nnue.LengthGuide(rules))
					c.SetNetwork(learner.Network)
				}
			}
		}
	}
}
