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

// mayExpand is what Expand asks of its caller.
func mayExpand(p *game.Position, q proved.Question) bool {
	return p.Status() == game.Ongoing && !tactics.CanWinNow(p) && !tactics.CannotWin(p, q.Attacker) && q.Plies > 0
}

func randomQuestion(random *rand.Rand, mostPlies int) proved.Question {
	q := proved.Wins(game.Side(random.IntN(2)))
	if random.IntN(2) == 0 {
		q.Plies = 1 + random.IntN(mostPlies)
	}
	return q
}

func plainOutput(guide *nnue.Network, p *game.Position, q proved.Question) nnue.Output {
	var accumulator nnue.Accumulator
	var batch [1]nnue.Evaluation
	guide.Evaluate(&batch, &accumulator, p, &nnue.Race{Attacker: q.Attacker, Plies: q.Plies})
	return batch[0].Output
}

func TestChildrenHaveThePlainKeysAndEvaluations(t *testing.T) {
	c, salt := new(Position), game.Key{Check: 7}
	for _, rules := range game.AllRules() {
		random, guide, compared := rand.New(rand.NewPCG(1, uint64(rules))), nnue.LengthGuide(rules), 0
		for range 150 {
			positions := reference.Game(random, rules)
			p, q := positions[random.IntN(len(positions)-1)], randomQuestion(random, 60)
			for c.Reset(&p, q, guide, salt); mayExpand(&p, q); q = q.AfterMove() {
				count, _, _ := c.Expand()
				// Some plies go without, since the first layer catches up over any number of them.
				for i, e := range c.Evaluate(count * random.IntN(2)) {
					next := p.After(c.Children[i])
					if compared++; c.KeyAfter(c.Children[i]) != KeyOf(&next, q.Attacker).Xor(salt) || e.Output != plainOutput(guide, &next, q.AfterMove()) {
						t.Fatalf("%s, %+v", notation.FormatPosition(next), q.AfterMove())
					}
				}
				moves := p.Moves()
				c.Play(moves[0])
				c.Undo()
				move := moves[random.IntN(len(moves))]
				var expected, contexts Contexts
				c.ContextsAfter(move, &expected)
				c.Play(move)
				c.Contexts(&contexts)
				if p.Play(move); c.Full() != p || contexts != expected {
					t.Fatalf("the path has left %s", notation.FormatPosition(p))
				}
			}
		}
		if compared < 1000 {
			t.Errorf("%v: only %d children were compared", rules, compared)
		}
	}
}

func TestKeysTellTheSamePositionsApartAsThePlainOnes(t *testing.T) {
	type question struct {
		game.Key
		attacker game.Side
	}
	seen := map[game.Key]question{}
	for _, rules := range game.AllRules() {
		random := rand.New(rand.NewPCG(2, uint64(rules)))
		for range 30 {
			truth := reference.Minimax{}
			truth.Value(reference.Endgame(random, rules, 8))
			for p := range truth {
				for attacker := range game.O + 1 {
					key, q := KeyOf(&p, attacker), question{p.Key(), attacker}
					if other, ok := seen[key]; ok && other != q {
						t.Fatalf("%s shares its key", notation.FormatPosition(p))
					}
					seen[key] = q
				}
			}
		}
	}
}

// verdictsHold checks every bound that Expand gives, and counts the moves that it settles
// although the position after them is not plain.
func verdictsHold(c *Position, p game.Position, q proved.Question, truth reference.Minimax) (lookedAhead int, ok bool) {
	c.Reset(&p, q, nnue.Guide(p.Rules()), game.Key{})
	count, score, settled := c.Expand()
	target := q.Target(p.ToMove())
	if score >= target {
		return 0, count == 0 && p.Check(settled) == nil && proved.Score(truth.MoveValue(p, settled)) >= score
	}
	for _, move := range p.Moves() {
		if slices.Contains(c.Children[:count], move) {
			if next := p.After(move); !mayExpand(&next, q.AfterMove()) {
				return 0, false
			}
			continue
		}
		if proved.Score(truth.MoveValue(p, move)) > score {
			return 0, false
		}
		if next := p.After(move); q.Plies == proved.AnyLength && mayExpand(&next, q) && !tactics.Doomed(&next) {
			lookedAhead++
		}
	}
	return lookedAhead, true
}

func TestEveryVerdictAgreesWithMinimax(t *testing.T) {
	c := new(Position)
	for _, rules := range game.AllRules() {
		random, lookedAhead := rand.New(rand.NewPCG(3, uint64(rules))), 0
		for range 250 {
			truth := reference.Minimax{}
			truth.Value(reference.Endgame(random, rules, 9))
			for p := range truth {
				// The map's order is random, so the question comes from the position.
				q := randomQuestion(rand.New(rand.NewPCG(p.Key().Slot, 0)), 9)
				if !mayExpand(&p, q) {
					continue
				}
				moves, ok := verdictsHold(c, p, q, truth)
				if lookedAhead += moves; !ok {
					t.Fatalf("%s, %+v", notation.FormatPosition(p), q)
				}
			}
		}
		if lookedAhead < 100 {
			t.Errorf("%v: only %d moves were settled by looking ahead", rules, lookedAhead)
		}
	}
}
