package exact

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
)

func TestLessons(t *testing.T) {
	const stamp, ample = 7, 1 << 30
	row := cases.Load("speed/original-42")[0]
	newLearner := func() *Prover {
		pr := newProver(t, 16<<20, nnue.Guide(game.Original))
		pr.TuneFrom, pr.SprintFrom = 100, 100
		return pr
	}
	proveAgain := func(pr *Prover) uint64 { return nodesToProveAgain(t, pr, row, effort.UpTo(1<<40)) }
	nodesAfter := func(lessons []byte, stamp uint64) uint64 {
		pr := newLearner()
		pr.ReadLessons(bytes.NewReader(lessons), stamp)
		return proveAgain(pr)
	}
	first := newLearner()
	untaught := proveAgain(first)
	first.resultStudent.corrections.grow()
	first.credit = 0
	write := func(room int64) []byte {
		const header = 1 << 10
		var lessons bytes.Buffer
		left, err := first.WriteLessons(&lessons, stamp, room)
		if used := room - left; err != nil || left < 0 || int64(lessons.Len()) > used+used/100+header {
			t.Fatalf("%d bytes, and %d of %d are said to be left: %v", lessons.Len(), left, room, err)
		}
		return lessons.Bytes()
	}
	whole := write(ample)
	cut, none := write(int64(len(whole))-100_000), write(100_000)
	taught := proveAgain(first)

	if got := nodesAfter(whole, stamp); got != taught || taught >= untaught {
		t.Errorf("%d nodes after the lessons, %d for their writer, and %d without", got, taught, untaught)
	}
	if got := nodesAfter(cut, stamp); got >= untaught || len(cut) >= len(whole) {
		t.Errorf("%d nodes after %d of the %d bytes, and %d without", got, len(cut), len(whole), untaught)
	}
	useless := map[string]uint64{"no room": nodesAfter(none, stamp), "another stamp": nodesAfter(whole, stamp+1), "half": nodesAfter(whole[:len(whole)/2], stamp)}
	for name, got := range useless {
		if got != untaught {
			t.Errorf("%s: %d nodes, and %d without lessons", name, got, untaught)
		}
	}
	random := rand.New(rand.NewPCG(3, 3))
	for _, from := range []int{0, 8, 16, 24, len(whole) / 2, len(whole) - int(first.resultStudent.own.DumpBytes()), len(whole) - 1000} {
		damaged := bytes.Clone(whole)
		for i := from; i < min(from+50_000, len(damaged)); i++ {
			damaged[i] = byte(random.Uint32())
		}
		if got := nodesAfter(damaged, stamp); got != untaught {
			t.Errorf("damage from byte %d: %d nodes, and %d without lessons", from, got, untaught)
		}
	}
}

func TestCorrectionsLoadIntoASmallerHistory(t *testing.T) {
	const context, after = 0x12340678, "the rows"
	large, small := new(corrections), new(corrections)
	large.forget(2 * leastCorrectionBytes)
	small.forget(0)
	for len(large.of) < large.most {
		large.grow()
	}
	large.nudge(context, &[3]int32{-400, 400, 0})
	r := bytes.NewBuffer(append(bytes.Clone(memory.Bytes(large.of)), after...))
	if err := small.load(r, int64(len(large.of))); err != nil || r.String() != after || len(small.of) != small.most || small.fields(context) != large.fields(context) {
		t.Errorf("%v: %d corrections, with %v for %v, and %d bytes unread", err, len(small.of), small.fields(context), large.fields(context), r.Len())
	}
}
