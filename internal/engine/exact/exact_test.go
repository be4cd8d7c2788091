package exact

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

func newProver(t *testing.T, tableBytes int64, guide *nnue.Network) *Prover {
	t.Helper()
	table, err := tt.New(tableBytes)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(table.Close)
	pr := New(table, new(effort.Meter))
	pr.Guide, pr.LengthGuide, pr.AlwaysGuided = guide, guide, true
	pr.meter.Start(effort.UpTo(1 << 40))
	return pr
}

// auditor checks every inner node that a search settles.
type auditor struct {
	t     *testing.T
	truth reference.Minimax
}

func (auditor) Recall(*game.Position) proved.Value { return proved.Open() }

func (a auditor) Keep(p *game.Position, v proved.Value, _ uint64) {
	if score := proved.Score(a.truth.Value(*p)); score < v.Lower || score > v.Upper {
		a.t.Fatalf("%s: %+v, but the score is %d", notation.FormatPosition(*p), v, score)
	}
	for _, move := range p.Moves() {
		if score := proved.Score(a.truth.MoveValue(*p, move)); (v.Move == move || v.Move == game.NoMove) && score < v.Lower {
			a.t.Fatalf("%s: %+v, but %v scores %d", notation.FormatPosition(*p), v, move, score)
		}
	}
}

func TestEveryInnerNodeAgreesWithMinimax(t *testing.T) {
	for _, rules := range game.AllRules() {
		// The wrong network and none at all must steer to the same truth as the guide.
		for i, guide := range []*nnue.Network{nnue.Guide(rules), nnue.Value(rules), nil} {
			pr, random := newProver(t, 256<<(6*i), guide), rand.New(rand.NewPCG(uint64(i), uint64(rules)))
			pr.TuneFrom, pr.SprintFrom = 5, 3
			for range 40 {
				p, audit := reference.Endgame(random, rules, 11), auditor{t, reference.Minimax{}}
				pr.Archive, pr.Contradicted = audit, func(p *game.Position) { t.Fatalf("%s: crossed bounds", notation.FormatPosition(*p)) }
				for _, attacker := range []game.Side{game.X, game.O} {
					plies := random.IntN(12)
					within, result := pr.Within(&p, attacker, plies), pr.Prove(&p, attacker)
					if !proved.WinsWithin(attacker, plies).AnsweredBy(within.Bounds, p.ToMove()) || !proved.Wins(attacker).AnsweredBy(result.Bounds, p.ToMove()) {
						t.Fatalf("%s: %+v and %+v answer nothing", notation.FormatPosition(p), within, result)
					}
					audit.Keep(&p, within, 0)
					audit.Keep(&p, result, 0)
				}
			}
		}
	}
}

func TestANodeAllocatesNothing(t *testing.T) {
	pr := newProver(t, 1<<20, nnue.Guide(game.Standard))
	pr.SprintFrom = 2
	p := reference.Endgame(rand.New(rand.NewPCG(1, 2)), game.Standard, 30)
	search := func() {
		pr.table.Clear()
		pr.Within(&p, game.X, 9)
		pr.Prove(&p, game.O)
	}
	if allocations := testing.AllocsPerRun(2, search); allocations > 0 || pr.meter.Nodes() == 0 {
		t.Errorf("%v allocations in %d nodes", allocations, pr.meter.Nodes())
	}
}

func TestFastArithmeticIsCloseEnough(t *testing.T) {
	for x := float32(0); x < 30; x += 0.37 {
		want := math.Exp(float64(x))
		phi, delta := unpackNumbers(packNumbers(exp(x), 2*exp(x), 0))
		for _, got := range []float32{exp(x), phi, delta / 2, nodesOf(PriorityOf(float32(want)))} {
			if ratio := float64(got) / want; ratio < 0.85 || ratio > 1.15 {
				t.Errorf("e^%v came out as %v", x, got)
			}
		}
		if got := softplus(x - 15); math.Abs(float64(got)-math.Log1p(math.Exp(float64(x-15)))) > 0.05 {
			t.Errorf("softplus(%v) came out as %v", x-15, got)
		}
	}
}
