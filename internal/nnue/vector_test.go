package nnue

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

// The values at which a lane clamps, a product rounds, or a sum wraps.
var edgeValues = []int16{math.MinInt16, -1 << 14, -1, 0, 1, 31, 32, LaneScale - 1, LaneScale, LaneScale + 1, 1 << 14, math.MaxInt16}

func edgeHead(random *rand.Rand) *Head {
	head := new(Head)
	fill := func(pairs [][2]int16, biases []int32) {
		for i := range pairs {
			pairs[i] = [2]int16{edgeValues[random.IntN(len(edgeValues))], edgeValues[random.IntN(len(edgeValues))]}
			biases[i] = []int32{math.MinInt32, -1, 0, OutputScale, math.MaxInt32}[random.IntN(5)]
		}
	}
	for i := range head.Weights1 {
		fill(head.Weights1[i][:], head.Biases1[:])
	}
	for i := range head.Weights2 {
		fill(head.Weights2[i][:], head.Biases2[:])
	}
	for i := range head.Weights3 {
		fill(head.Weights3[i][:], head.Biases3[:])
	}
	return head
}

func wantSameBits(t *testing.T, head *Head, lanes *Row) {
	t.Helper()
	var fast, plain [1]Evaluation
	zero := make([]Row, 1)
	forward(fast[:], head, lanes, zero)
	forwardPlain(plain[:], head, lanes, zero)
	if fast[0].Output != plain[0].Output || fast[0].hidden1 != plain[0].hidden1 || fast[0].hidden2 != plain[0].hidden2 {
		t.Fatalf("%v against %v for the lanes %v", fast[0].Output, plain[0].Output, lanes)
	}
}

func TestVectorCodeAtTheEdgesOfItsRanges(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for i := range 400 {
		var lanes Row
		for lane := range lanes {
			lanes[lane] = edgeValues[random.IntN(len(edgeValues))]
		}
		if i%2 == 0 {
			wantSameBits(t, edgeHead(random), &lanes)
		} else {
			wantSameBits(t, randomHead(random, 256), &lanes)
		}
	}
}

// Vector code may skip products that are zero, so each must count when it stands alone.
func TestVectorCodeWithNoProductOrOneOrAll(t *testing.T) {
	head := randomHead(rand.New(rand.NewPCG(9, 10)), 2048)
	var all Row
	wantSameBits(t, head, &all)
	for i := range Pairs {
		var one Row
		one[i], one[i+Pairs], all[i], all[i+Pairs] = LaneScale, LaneScale, LaneScale, LaneScale
		wantSameBits(t, head, &one)
		wantSameBits(t, head, &all)
	}
}

// BenchmarkGames evaluates the moves of positions from random games with the value
// network, as a search would. scripts/count-instructions.sh runs it.
func BenchmarkGames(b *testing.B) {
	type node struct {
		before Row
		moves  []Evaluation
	}
	var nodes []node
	random, n, count := rand.New(rand.NewPCG(1, 2)), Value(game.Standard), 0
	for i, p := range slices.Concat(reference.Game(random, game.Standard), reference.Game(random, game.Standard)) {
		if i%6 != 5 { // Counting instructions is slow.
			continue
		}
		var before Accumulator
		n.refresh(&before, &p)
		batch := make([]Evaluation, len(p.Moves()))
		for j, move := range p.Moves() {
			next := p.After(move)
			n.prepare(&batch[j], &before, &next, move.Board(), nil)
		}
		if count += len(batch); len(batch) > 0 {
			nodes = append(nodes, node{before.sums[p.ToMove().Other()], batch})
		}
	}
	for name, run := range map[string]func([]Evaluation, *Head, *Row, []Row){"vector": forward, "plain": forwardPlain} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for i := range nodes {
					run(nodes[i].moves, &n.head, &nodes[i].before, n.baked)
				}
			}
			b.ReportMetric(float64(count), "evaluations/op")
		})
	}
}
