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

// nodesToProve starts from nothing, and checks the answer against the suite's.
func nodesToProve(t *testing.T, pr *Prover, row cases.Row) uint64 {
	t.Helper()
	return nodesToProveWith(t, pr, row, effort.UpTo(1<<40))
}

func nodesToProveWith(t *testing.T, pr *Prover, row cases.Row, poll effort.Poll) uint64 {
	t.Helper()
	pr.Forget()
	return nodesToProveAgain(t, pr, row, poll)
}

// nodesToProveAgain starts from an empty table, but keeps what the prover has learnt.
func nodesToProveAgain(t *testing.T, pr *Prover, row cases.Row, poll effort.Poll) uint64 {
	t.Helper()
	pr.table.Clear()
	pr.meter.Start(poll)
	if wins := pr.Prove(&row.Position, row.Position.ToMove()).Lower > 0; wins != (row.Cells["wins"] == "yes") {
		t.Fatalf("%s: wins is %v", row.Cells["id"], wins)
	}
	return pr.meter.Nodes()
}

func TestLearningShortensProofsAndIsForgotten(t *testing.T) {
	pr := newProver(t, 16<<20, nnue.Guide(game.Original))
	var plain, learning uint64
	for _, row := range cases.Load("speed/original-42")[:8] {
		pr.TuneFrom = 0
		plain += nodesToProve(t, pr, row)
		pr.TuneFrom = 1000
		first := nodesToProve(t, pr, row)
		if second := nodesToProve(t, pr, row); second != first {
			t.Errorf("%s took %d nodes, and then %d", row.Cells["id"], first, second)
		}
		learning += first
	}
	if learning > plain*9/10 {
		t.Errorf("%d nodes with learning, and %d without", learning, plain)
	}
}

func TestLearningChangesNoAnswer(t *testing.T) {
	for _, rules := range game.AllRules() {
		plain, learning := newProver(t, 1<<20, nnue.Guide(rules)), newProver(t, 1<<20, nnue.Guide(rules))
		learning.TuneFrom, learning.SprintFrom = 1, 1500
		random := rand.New(rand.NewPCG(5, uint64(rules)))
		for range 25 {
			p := reference.Endgame(random, rules, 26)
			for _, q := range []proved.Question{proved.Wins(game.X), proved.Wins(game.O), proved.WinsWithin(p.ToMove(), 7+random.IntN(10))} {
				target := q.Target(p.ToMove())
				if want, got := plain.Answer(&p, q), learning.Answer(&p, q); !got.Decides(target) || (got.Lower >= target) != (want.Lower >= target) {
					t.Fatalf("%s, %+v: %+v, and %+v without learning", notation.FormatPosition(p), q, got, want)
				}
			}
		}
		if labels := min(learning.resultStudent.labels, learning.lengthStudent.labels); labels < 32 {
			t.Errorf("%v: a guide had only %d labels", rules, labels)
		}
	}
}

func TestAHelperTunesItsLeadsGuideAndThenItsOwn(t *testing.T) {
	lead, helper := newProver(t, 16<<20, nnue.Guide(game.Original)), newProver(t, 16<<20, nnue.Guide(game.Original))
	lead.TuneFrom, helper.TuneFrom, helper.Lead = 100, 100, lead
	row := cases.Load("speed/original-42")[0]
	untaught := nodesToProve(t, helper, row)
	if helper.resultStudent.labels != 0 {
		t.Fatal("the helper has learnt before its lead")
	}
	nodesToProve(t, lead, row)
	if taught := nodesToProve(t, helper, row); taught >= untaught || helper.resultStudent.labels == 0 || helper.resultStudent.own != nil {
		t.Errorf("%d nodes with the lead's guide, and %d without; %d labels", taught, untaught, helper.resultStudent.labels)
	}
	helper.Lead = nil
	if alone, leads := nodesToProve(t, helper, row), nodesToProve(t, lead, row); alone != leads {
		t.Errorf("alone it takes %d nodes, and the lead %d", alone, leads)
	}
}

// A path that kept its rows from before a wipe would steer by those of other patterns.
func TestACopyThatFillsUpInMidSearchStillSteers(t *testing.T) {
	const fillAt = 300
	pr := newProver(t, 16<<20, nnue.Guide(game.Original))
	pr.TuneFrom = 100
	var whole, wiped uint64
	for _, row := range cases.Load("speed/original-42")[:4] {
		whole += nodesToProve(t, pr, row)
		wipes := pr.resultStudent.wipes
		wiped += nodesToProveWith(t, pr, row, func(nodes uint64) uint64 {
			if nodes == 0 {
				return fillAt
			}
			for i, own := 0, pr.resultStudent.own; own.Wipes() == wipes; i++ {
				own.BoardRow(i%9, nnue.Pattern(i/9))
			}
			return 1 << 40
		})
		if pr.resultStudent.wipes != wipes+1 {
			t.Errorf("%s: %d wipes, after %d", row.Cells["id"], pr.resultStudent.wipes, wipes)
		}
	}
	if wiped > whole*5/2 {
		t.Errorf("%d nodes with a wipe, and %d without", wiped, whole)
	}
}

func TestSprintsSaveNodesAndAreForgotten(t *testing.T) {
	pr := newProver(t, 16<<20, nnue.Guide(game.Standard))
	var plain, sprinting uint64
	for _, row := range cases.Load("speed/standard-34")[:8] {
		pr.SprintFrom = 0
		plain += nodesToProve(t, pr, row)
		pr.SprintFrom = 100
		first := nodesToProve(t, pr, row)
		if second := nodesToProve(t, pr, row); second != first {
			t.Errorf("%s took %d nodes, and then %d", row.Cells["id"], first, second)
		}
		sprinting += first
	}
	if sprinting > plain*4/5 {
		t.Errorf("%d nodes with sprints, and %d without", sprinting, plain)
	}
}
