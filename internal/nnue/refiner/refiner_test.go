package refiner

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// randomWeights has every byte within the spread, so the widest makes sums saturate and wrap.
func randomWeights(t testing.TB, random *rand.Rand, spread int) *Weights {
	file := []byte(signature)
	for range binary.Size(new(Weights)) {
		file = append(file, byte(random.IntN(spread)-spread/2))
	}
	w, err := Decode[Weights](file)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func randomPosition(random *rand.Rand) *Position {
	position := &Position{Forced: random.IntN(10) - 1}
	for i := range position.Boards {
		b := &position.Boards[i]
		for j := range b.Traits {
			b.Traits[j] = uint16(random.IntN(Traits))
		}
		for j := range b.Cells {
			b.Cells[j] = Cell(random.IntN(CellKinds) * CellStep)
		}
	}
	return position
}

func TestVectorAndPlainCodeGiveTheSameBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, spread := range []int{16, 64, 256} {
		w := randomWeights(t, random, spread)
		for range 30 {
			position := randomPosition(random)
			var fast, plain Pass
			compare := func(step string) {
				if fast != plain {
					t.Fatalf("%s, with weights within %d: %v and %v against %v and %v", step, spread, fast.boards, fast.whole, plain.boards, plain.whole)
				}
			}
			embed(&fast, position, w)
			embedPlain(&plain, position, w)
			compare("embed")
			for i := range w.Layers {
				fast.whole[1], plain.whole[1] = plain.boards[i][own], plain.boards[i][own]
				listen(&fast, position, &w.Layers[i].Thresholds, i != 1)
				listenPlain(&plain, position, &w.Layers[i].Thresholds, i != 1)
				compare("listen")
				dense(fast.boards[:], &fast.whole, &w.Layers[i].Dense)
				densePlain(plain.boards[:], &plain.whole, &w.Layers[i].Dense)
				compare("dense")
			}
			for _, move := range random.Perm(game.MaxPlies)[:1+random.IntN(1+random.IntN(game.MaxPlies))] {
				*fast.Add(game.NewMove(move/9, move%9)) = fast.boards[move%9][fromLines]
			}
			plain = fast
			densePlain(plain.moves[:plain.count], &plain.whole, &w.Layers[Rounds].Dense)
			correctPlain(plain.corrections[:plain.count], &plain.moves, &w.Outputs)
			if got, want := fast.Finish(w), plain.corrections[:plain.count]; !slices.Equal(got, want) {
				t.Fatalf("with weights within %d: %v against %v", spread, got, want)
			}
		}
	}
}

func TestProductsTakenInWordsAddUpAsSingleOnesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, least := range []int{0, MaxActivation} {
		weights, inputs := randomWeights(t, random, 256).Layers[0].Dense.Row[:], make([]Vector, rowInputs/Width)
		var got, want [Width]int16
		for in := range rowInputs {
			activation := least + random.IntN(MaxActivation+1-least)
			inputs[in/Width][in%Width], weights[in/4][0][in%4], weights[in/4][1][in%4] = uint8(activation), 127, -128
			for out := range want {
				want[out] += int16(activation) * int16(weights[in/4][out][in%4])
			}
		}
		if accumulate(&got, weights, inputs); got != want {
			t.Errorf("with inputs from %d: %v, want %v", least, got, want)
		}
	}
}

func TestAFileThatIsNoRefinerIsRefused(t *testing.T) {
	w := randomWeights(t, rand.New(rand.NewPCG(3, 4)), 256)
	file, err := w.Encode()
	if again, _ := Decode[Weights](file); err != nil || again == nil || *again != *w {
		t.Fatalf("the weights did not come back: %v", err)
	}
	for _, bad := range [][]byte{nil, file[1:], file[:len(file)-1], append(file, 0)} {
		if _, err := Decode[Weights](bad); err == nil {
			t.Errorf("a file of %d bytes was read", len(bad))
		}
	}
}

// BenchmarkPass refines five moves, which is a usual number.
func BenchmarkPass(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 6))
	w, position, p := randomWeights(b, random, 16), randomPosition(random), new(Pass)
	for b.Loop() {
		p.Start(w, position)
		for cell := range 5 {
			p.Add(game.NewMove(4, cell))
		}
		p.Finish(w)
	}
	b.ReportMetric(1, "evaluations/op")
}
