package exact

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

func TestALookaheadToTheEndAgreesWithMinimax(t *testing.T) {
	for _, rules := range game.AllRules() {
		pr, random, compared := newProver(t, 1<<10, nnue.Guide(rules)), rand.New(rand.NewPCG(7, uint64(rules))), 0
		for range 300 {
			p, q, truth := reference.Endgame(random, rules, 8), proved.Wins(game.Side(random.IntN(2))), reference.Minimax{}
			if Plain(&p, q) {
				continue
			}
			prospects, _ := pr.Prospects(&p, q, infinite)
			for _, next := range prospects {
				succeeds := proved.Score(truth.MoveValue(p, next.Move)) >= q.Target(p.ToMove())
				if compared++; next.Logit != next.Settled(!succeeds).Logit {
					t.Fatalf("%s, %+v: %+v", notation.FormatPosition(p), q, next)
				}
			}
		}
		if compared < 50 {
			t.Errorf("%v: only %d moves were compared", rules, compared)
		}
	}
}

func TestALookaheadKeepsToItsNodesAndToTheMeter(t *testing.T) {
	const nodes, limit = 500, 40
	pr := newProver(t, 1<<10, nnue.Guide(game.Standard))
	for _, row := range cases.Load("speed/standard-26")[:5] {
		pr.meter.Start(effort.UpTo(1 << 40))
		if pr.Prospects(&row.Position, proved.Wins(game.X), nodes); pr.meter.Nodes() < nodes/3 || pr.meter.Nodes() > nodes*3/2 {
			t.Errorf("%s: %d nodes", row.Cells["id"], pr.meter.Nodes())
		}
		pr.meter.Start(effort.UpTo(limit))
		if pr.Prospects(&row.Position, proved.Wins(game.X), nodes); pr.meter.Nodes() != limit || pr.position.Full() != row.Position {
			t.Errorf("%s: %d nodes under a limit, or the path was left in mid-air", row.Cells["id"], pr.meter.Nodes())
		}
	}
}

func TestALookaheadChangesOnlyTheGuidesOwnNumbers(t *testing.T) {
	pr, p := newProver(t, 1<<10, nnue.Guide(game.Standard)), cases.Load("speed/standard-22")[0].Position
	root := pr.setRoot(&p, proved.Wins(p.ToMove()))
	children, _ := pr.expand(0, root, pr.nodes[1:])
	if pr.meter.Nodes() != 0 {
		t.Fatalf("a search that has just begun looked %d nodes ahead", pr.meter.Nodes())
	}
	pr.student.visits, children[0].sizes.guessed = 1<<20, false
	before, changed := append([]node(nil), children...), 0
	pr.lookAhead(0, root, children)
	for i, child := range children {
		if child != before[i] {
			changed++
		}
		if child.settled() || child.value != before[i].value || child.sizes != before[i].sizes {
			t.Errorf("%+v became %+v", before[i], child)
		}
	}
	if changed == 0 || children[0] != before[0] {
		t.Errorf("%d children changed, and the one that was searched became %+v", changed, children[0])
	}
}
