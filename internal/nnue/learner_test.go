package nnue

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func TestVectorAndPlainLearningGiveTheSameBits(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for i := range 1000 {
		head, lanes := randomHead(random, 64<<(i%8)), randomRow(random, 512<<(i/8%3))
		var back backHead
		var errors Errors
		var batch [1]Evaluation
		back.transpose(head)
		copy(errors[:], randomRow(random, 16<<(i/24%9))[:])
		forward(batch[:], head, lanes, make([]Row, 1))

		var fast, plain Row
		if a, b := backward(&fast, &back, &errors, &batch[0], lanes), backwardPlain(&plain, &back, &errors, &batch[0], lanes); a != b || fast != plain {
			t.Fatalf("%v and %d, against %v and %d", fast, a, plain, b)
		}
		var rows Rows
		for j := range rows {
			rows[j] = 1 + random.Uint32N(3)
		}
		baked, factor := []Row{{}, *randomRow(random, 1<<15), *randomRow(random, 99), {}}, int16(random.IntN(1<<15))
		plainBaked := slices.Clone(baked)
		nudge(baked, &rows, &fast, factor)
		if nudgePlain(plainBaked, &rows, &plain, factor); !slices.Equal(baked, plainBaked) {
			t.Fatalf("the rows differ after a step of %d", factor)
		}
		sumRows(&fast, lanes, baked, rows[i%len(rows):])
		if sumRowsPlain(&plain, lanes, baked, rows[i%len(rows):]); fast != plain {
			t.Fatalf("the sums of rows %v differ", rows[i%len(rows):])
		}
	}
}

func startedLearner(t *testing.T, teacher *Network) *Learner {
	t.Helper()
	c, err := NewCopy()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	c.Start(teacher)
	return &Learner{Copy: c}
}

func rowsOf(n *Network, p *game.Position) Rows {
	var a Accumulator
	var e Evaluation
	n.refresh(&a, p)
	n.prepare(&e, &a, p, 0, nil)
	return NewRows((*[9]uint32)(a.boards[p.ToMove()][:]), p.Forced(), &e)
}

func TestALearnerMakesUpItsShareOfAnErrorAndLeavesTheTeacherAlone(t *testing.T) {
	teacher := Value(game.Standard)
	l, gained, count := startedLearner(t, teacher), 0.0, 0.0
	for i, p := range reference.Game(rand.New(rand.NewPCG(1, 2)), game.Standard)[5:35] {
		l.Start(teacher)
		want, rows, sign := fromInputs(teacher, &p), rowsOf(l.Network, &p), int32(i%2*2-1)
		if got := *l.Predict(p.Rules(), &rows); got != want {
			t.Fatalf("a fresh learner gives %v, and its teacher %v", got, want)
		}
		l.Correct(&rows, &Errors{int16(sign * ErrorScale)}, 500)
		gained, count = gained+float64(sign*(l.Predict(p.Rules(), &rows)[0]-want[0]))/OutputScale, count+1
		if rows = rowsOf(teacher, &p); *(&Learner{Copy: &Copy{Network: teacher}}).Predict(p.Rules(), &rows) != want {
			t.Fatal("the teacher has changed")
		}
	}
	// Damping and rounding take some of the half.
	if share := gained / count; share < 0.1 || share > 0.55 {
		t.Errorf("it made up %.2f of the error", share)
	}
}

func TestAFullCopyForgetsWhatItHasLearnt(t *testing.T) {
	l, p := startedLearner(t, Value(game.Standard)), game.Start(game.Standard)
	p.Play(game.NewMove(4, 0))
	rows, taught := rowsOf(l.Network, &p), fromInputs(Value(game.Standard), &p)
	l.Predict(p.Rules(), &rows)
	if l.Correct(&rows, &Errors{ErrorScale}, 500); *l.Predict(p.Rules(), &rows) == taught {
		t.Fatal("it has learnt nothing")
	}
	for i := 0; l.Wipes() == 0; i++ {
		l.BoardRow(i%9, Pattern(i/9))
	}
	rows = rowsOf(l.Network, &p)
	if got := *l.Predict(p.Rules(), &rows); got != taught {
		t.Errorf("a wiped copy gives %v, and its teacher %v", got, taught)
	}
}
