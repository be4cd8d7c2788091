package nnue

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func randomRow(random *rand.Rand, spread int) *Row {
	row := new(Row)
	for lane := range row {
		row[lane] = int16(random.IntN(2*spread) - spread)
	}
	return row
}

func randomHead(random *rand.Rand, spread int) *Head {
	head := new(Head)
	fill := func(pairs [][2]int16, biases []int32) {
		for i := range pairs {
			pairs[i] = [2]int16{int16(random.IntN(2*spread) - spread), int16(random.IntN(2*spread) - spread)}
			biases[i] = random.Int32N(2*OutputScale) - OutputScale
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

// On a processor without vector code this compares the plain code with itself.
func TestVectorAndPlainCodeGiveTheSameBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		// The widest spreads overflow lanes and saturate layers.
		head, spread := randomHead(random, 64<<(i%10)), 64<<(i/10%10)
		if i%3 == 0 {
			head = &Value(game.Rules(i % 5)).weights.Head
		}
		rows, batch := randomBatch(random, spread, 1+i%5)
		plain := slices.Clone(batch)
		var fastSum, plainSum Row
		forward(batch, head, &rows[1], rows)
		forwardPlain(plain, head, &rows[1], rows)
		update(&fastSum, &rows[1], &rows[2], &rows[3])
		updatePlain(&plainSum, &rows[1], &rows[2], &rows[3])
		for j := range batch {
			if batch[j].Output != plain[j].Output || fastSum != plainSum {
				t.Fatalf("case %d: %v against %v", i, batch[j].Output, plain[j].Output)
			}
		}
	}
}

func randomBatch(random *rand.Rand, spread, count int) ([]Row, []Evaluation) {
	rows, batch := make([]Row, 10), make([]Evaluation, count)
	for i := 1; i < len(rows); i++ {
		rows[i] = *randomRow(random, spread)
	}
	for i := range batch {
		batch[i].removed = random.Uint32N(10)
		for j := range batch[i].added {
			batch[i].added[j] = random.Uint32N(10)
		}
	}
	return rows, batch
}

func evaluate(n *Network, before *Accumulator, p *game.Position, board int) Output {
	var batch [1]Evaluation
	n.prepare(&batch[0], before, p, board, nil)
	n.Forward(batch[:], &before.sums[p.ToMove()])
	return batch[0].Output
}

// fromInputs evaluates without baked rows or accumulators.
func fromInputs(n *Network, p *game.Position) Output {
	var sum Row
	add := func(input int) { updatePlain(&sum, &sum, &n.weights.Rows[input], new(Row)) }
	add(RulesInput(p.Rules()))
	if p.Forced() == game.Free {
		add(FreeMoveInput)
	}
	for board, pattern := range PatternsOf(p, nil) {
		features := pattern.Features(board)
		for _, feature := range features.List() {
			add(PlaceInput(board) + int(feature))
			if board == p.Forced() {
				add(ForcedInput(board) + int(feature))
			}
		}
	}
	var e Evaluation
	headPlain(&e, &n.weights.Head, &sum)
	return e.Output
}

func TestUpdatesMatchEvaluatingFromNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 50 {
		p := game.Start(game.Rules(i % 5))
		n := Value(p.Rules())
		var before, after, fresh Accumulator
		n.refresh(&before, &p)
		for p.Status() == game.Ongoing {
			moves := p.Moves()
			move := moves[random.IntN(len(moves))]
			p.Play(move)
			out := evaluate(n, &before, &p, move.Board())
			n.refresh(&fresh, &p)
			for side := range after.sums {
				n.Replace(&after.sums[side], &before.sums[side], before.boards[side][move.Board()], fresh.boards[side][move.Board()])
			}
			own := evaluate(n, &fresh, &p, 0)
			if after.sums != fresh.sums || out != own || out != fromInputs(n, &p) {
				t.Fatalf("game %d, ply %d", i, p.Ply())
			}
			before = fresh
		}
	}
}

func TestPatternsTurnWithThePosition(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, rules := range game.AllRules() {
		for i, p := range reference.Game(random, rules) {
			s := game.Symmetry(i) % game.Symmetries
			image, race := p.Transform(s), &Race{Attacker: game.X, Plies: game.MaxPlies - i}
			for board, pattern := range PatternsOf(&p, race) {
				if Turns(board) {
					pattern = pattern.Transform(s)
				}
				if pattern != PatternsOf(&image, race)[TransformPlace(board, s)] {
					t.Fatalf("%v, ply %d, board %d", rules, i, board)
				}
			}
		}
	}
}

func TestAnEvaluationOutlastsAWipe(t *testing.T) {
	n, err := Load(valueShut)
	if err != nil {
		t.Fatal(err)
	}
	defer n.Close()
	// This holds a few positions, so the threads keep wiping each other's rows.
	n.room = 200
	var threads sync.WaitGroup
	for seed := range uint64(4) {
		threads.Go(func() {
			var a Accumulator
			var e [1]Evaluation
			for _, p := range reference.Game(rand.New(rand.NewPCG(7, seed)), game.Standard) {
				if n.Evaluate(&e, &a, &p, nil); e[0].Output != fromInputs(n, &p) {
					t.Errorf("game %d, ply %d", seed, p.Ply())
				}
			}
		})
	}
	threads.Wait()
	if n.Wipes() == 0 {
		t.Error("no wipe")
	}
}

func TestBrokenFilesAreRefused(t *testing.T) {
	for _, file := range [][]byte{nil, valueOpen[1:], valueOpen[:100], valueOpen[:len(valueOpen)-1]} {
		if _, err := Load(file); err == nil {
			t.Errorf("a file of %d bytes loaded", len(file))
		}
	}
}

// BenchmarkForward times one evaluation, alone and in a batch of the usual size.
func BenchmarkForward(b *testing.B) {
	// A copy starts on a cache line, as a network's does.
	head := new(Value(game.Standard).weights.Head)
	for _, c := range []struct {
		name  string
		run   func([]Evaluation, *Head, *Row, []Row)
		count int
	}{{"vector", forward, 1}, {"vector-batch", forward, 5}, {"plain", forwardPlain, 1}} {
		b.Run(c.name, func(b *testing.B) {
			rows, batch := randomBatch(rand.New(rand.NewPCG(1, 2)), 256, c.count)
			for b.Loop() {
				c.run(batch, head, &rows[1], rows)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*c.count), "ns/evaluation")
		})
	}
}
