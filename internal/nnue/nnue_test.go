package nnue

import (
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/reference"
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
			head = Value(game.Rules(i % 5)).head
		}
		a, b, c, d := randomRow(random, spread), randomRow(random, spread), randomRow(random, spread), randomRow(random, spread)
		var fast, plain Output
		var fastSum, plainSum Row
		forward(&fast, head, a, b, c, d)
		forwardPlain(&plain, head, a, b, c, d)
		update(&fastSum, a, b, c)
		updatePlain(&plainSum, a, b, c)
		if fast != plain || fastSum != plainSum {
			t.Fatalf("case %d: %v against %v", i, fast, plain)
		}
	}
}

// fromInputs evaluates without baked rows or accumulators.
func fromInputs(n *Network, p *game.Position) (out Output) {
	var sum, zero Row
	n.addInput(&sum, RulesInput(p.Rules()))
	if p.Forced() == game.Free {
		n.addInput(&sum, FreeMoveInput)
	}
	for board := range 9 {
		features := PatternOf(p, p.ToMove(), board).Features()
		for _, feature := range features.List() {
			n.addInput(&sum, BoardInput(board)+int(feature))
			if board == p.Forced() {
				n.addInput(&sum, ForcedInput(board)+int(feature))
			}
		}
	}
	forwardPlain(&out, n.head, &sum, &zero, &zero, &zero)
	return out
}

func TestUpdatesMatchEvaluatingFromNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 50 {
		p := game.Start(game.Rules(i % 5))
		n := Value(p.Rules())
		var before, after, fresh Accumulator
		n.Refresh(&before, &p)
		for p.Status() == game.Ongoing {
			moves := p.Moves()
			move := moves[random.IntN(len(moves))]
			p.Play(move)
			var out, own Output
			n.Evaluate(&out, &before, &p, move.Board())
			n.Advance(&after, &before, &p, move.Board())
			n.Refresh(&fresh, &p)
			n.Evaluate(&own, &fresh, &p, 0)
			if after != fresh || out != own || out != fromInputs(n, &p) {
				t.Fatalf("game %d, ply %d", i, p.Ply())
			}
			before = after
		}
	}
}

func TestPatternsTurnWithThePosition(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, rules := range game.AllRules() {
		for i, p := range reference.Game(random, rules) {
			s := game.Symmetry(i) % game.Symmetries
			image := p.Transform(s)
			for board := range 9 {
				moved := game.NewMove(board, 0).Transform(s).Board()
				if PatternOf(&p, game.O, board).Transform(s) != PatternOf(&image, game.O, moved) {
					t.Fatalf("%v, ply %d, board %d", rules, i, board)
				}
			}
		}
	}
}

func TestThereIsRoomToBakeEveryPattern(t *testing.T) {
	distinct := map[Features]bool{}
	for p := range Pattern(Patterns) {
		mine, theirs := p.split()
		fits := (game.Full &^ (game.Mask(p-livePatterns) & game.Full)).HasLine()
		if p < livePatterns && !mine.HasLine() && !theirs.HasLine() || p >= livePatterns && fits {
			distinct[p.Features()] = true
		}
	}
	if len(distinct) > distinctPatterns {
		t.Fatalf("%d patterns", len(distinct))
	}
}

func TestBrokenFilesAreRefused(t *testing.T) {
	for _, file := range [][]byte{nil, valueOpen[1:], valueOpen[:100], valueOpen[:len(valueOpen)-1]} {
		if _, err := Load(file); err == nil {
			t.Errorf("a file of %d bytes loaded", len(file))
		}
	}
}

func BenchmarkForward(b *testing.B) {
	head, row := Value(game.Standard).head, randomRow(rand.New(rand.NewPCG(1, 2)), 512)
	for name, run := range map[string]func(*Output, *Head, *Row, *Row, *Row, *Row){"vector": forward, "plain": forwardPlain} {
		b.Run(name, func(b *testing.B) {
			var out Output
			for b.Loop() {
				run(&out, head, row, row, row, row)
			}
		})
	}
}
