package estimate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func randomChildren(random *rand.Rand, list *childList, count int) []child {
	children := list.first(count)
	for i := range children {
		children[i] = newChild(game.NewMove(i/9, i%9), Score(random.IntN(9)-4), doubt(random.IntN(3)))
	}
	return children
}

func TestTheMemoGivesBackTheChildrenWithTheBestFirst(t *testing.T) {
	random, m, key := rand.New(rand.NewPCG(1, 1)), SmallMemo(), game.Key{Check: 5}
	var kept, recalled childList
	var p page
	for count := 1; count <= game.MaxPlies; count++ {
		want := slices.Sorted(slices.Values(randomChildren(random, &kept, count)))
		for _, best := range []game.Move{game.NoMove, want[count/2].move()} {
			at := m.keep(&p, key, &kept, count, best)
			got, first := m.recall(at, key, &recalled)
			if slices.Sort(got); first != best || !slices.Equal(got, want) {
				t.Fatalf("%v led by %v came back as %v led by %v", want, best, got, first)
			}
			if got, _ := m.recall(at, game.Key{Check: 6}, &recalled); got != nil {
				t.Fatalf("another node was given %v", got)
			}
		}
	}
}

// Two threads write round a small ring, and one of them falls laps behind on its page.
func TestTheMemoGivesAllOfARecordOrNothing(t *testing.T) {
	type record struct {
		at       uint64
		children []child
	}
	random, m := rand.New(rand.NewPCG(2, 2)), NewMemo(make([]uint64, 4*pageWords))
	var list childList
	var pages [2]page
	var records []record
	found, lost := 0, 0
	for i := range 20_000 {
		children := slices.Clone(randomChildren(random, &list, 1+random.IntN(1+random.IntN(game.MaxPlies))))
		at := m.keep(&pages[random.IntN(20)/19], game.Key{Check: uint64(i)}, &list, len(children), game.NoMove)
		records = append(records, record{at, children})
		old := max(i-random.IntN(80), 0)
		switch got, _ := m.recall(records[old].at, game.Key{Check: uint64(old)}, &list); {
		case got == nil:
			lost++
		case slices.Equal(got, records[old].children):
			found++
		default:
			t.Fatalf("%v came back as %v", records[old].children, got)
		}
	}
	if min(found, lost) < 5000 {
		t.Errorf("%d records were found, and %d lost", found, lost)
	}
}
