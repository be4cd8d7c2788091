package exact

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
)

func TestAThreadPartsFromAnotherOnlyWhereAllMovesMustFail(t *testing.T) {
	const second = 20
	children := []node{{phi: 900, delta: 10}, {phi: 500, delta: second}, {phi: 200, delta: 30}}
	for i := range children {
		children[i].key = game.Key{Slot: uint64(i), Check: uint64(i + 1)}
	}
	failing, unclear := node{phi: 1000, delta: 100}, node{phi: 200, delta: 100}
	for _, c := range []struct {
		name    string
		parent  node
		claimed []int
		child   int
		second  float32
	}{
		{"alone", failing, nil, 0, second},
		{"the smallest other", failing, []int{0}, 2, infinite},
		{"the last left", failing, []int{0, 2}, 1, infinite},
		{"none left", failing, []int{0, 1, 2}, 0, second},
		{"a move may succeed", unclear, []int{0}, 0, second},
	} {
		pr := &Prover{Claims: new(effort.Claims)}
		for _, i := range c.claimed {
			pr.Claims.Claim(children[i].key)
		}
		if child, limit := pr.divert(&c.parent, children, &children[0], second); child != &children[c.child] || limit != c.second {
			t.Errorf("%s: the child of size %v, up to %v", c.name, child.phi, limit)
		}
	}
}

func TestAHelpedProverTakesFewerLabels(t *testing.T) {
	pr := newProver(t, 16<<20, nnue.Guide(game.Original))
	pr.TuneFrom = 100
	labelsPerVisit := func(helped bool) float64 {
		pr.Helped = helped
		nodesToProve(t, pr, cases.Load("speed/original-42")[0])
		return float64(pr.student.labels) / float64(pr.student.visits)
	}
	if alone, helped := labelsPerVisit(false), labelsPerVisit(true); helped < alone/3 || helped > alone*2/3 {
		t.Errorf("%.2f labels a visit, and %.2f alone", helped, alone)
	}
}
