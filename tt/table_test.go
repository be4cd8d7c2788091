package tt_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

func newTable(t *testing.T, size int64) *tt.Table {
	t.Helper()
	table, err := tt.New(size)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(table.Close)
	return table
}

func randomKeys(count int) []game.Key {
	random := rand.New(rand.NewPCG(1, 2))
	keys := make([]game.Key, count)
	for i := range keys {
		keys[i] = game.Key{Slot: random.Uint64(), Check: random.Uint64()}
	}
	return keys
}

func TestEveryCheckBitCounts(t *testing.T) {
	table, key := newTable(t, 1<<20), randomKeys(1)[0]
	table.Save(key, 1<<tt.PayloadBits-1, 200)
	if payload, priority, ok := table.Probe(key); !ok || payload != 1<<tt.PayloadBits-1 || priority != 200 {
		t.Fatalf("got %x, %d, %v", payload, priority, ok)
	}
	for bit := range 64 {
		if _, _, ok := table.Probe(game.Key{Slot: key.Slot, Check: key.Check ^ 1<<bit}); ok {
			t.Errorf("a key that differs in bit %d hit", bit)
		}
	}
	table.Clear()
	if _, _, ok := table.Probe(key); ok {
		t.Error("an entry outlived Clear")
	}
}

func TestGrowingLosesNothing(t *testing.T) {
	table, keys := newTable(t, 24<<20), randomKeys(20_000)
	for i, key := range keys {
		table.Save(key, uint64(i)+1, 1)
	}
	before := map[game.Key]uint64{}
	for _, key := range keys {
		before[key], _, _ = table.Probe(key)
	}
	if small := table.Capacity(); !table.Grow(^uint64(0)) || table.Capacity() != 24<<20/16 || small > 1<<16 {
		t.Fatalf("grew from %d to %d entries", small, table.Capacity())
	}
	for key, want := range before {
		if got, _, _ := table.Probe(key); got != want {
			t.Fatalf("payload %d became %d", want, got)
		}
	}
}

func TestCostlyEntriesStayUntilTheyAreOld(t *testing.T) {
	table, keys := newTable(t, 64), randomKeys(100)
	survives := func() bool {
		for _, key := range keys[1:] {
			table.Save(key, 1, 4)
		}
		_, _, ok := table.Probe(keys[0])
		return ok
	}
	table.Save(keys[0], 1, 40)
	if !survives() {
		t.Fatal("cheap entries pushed out a costly one")
	}
	for range 8 {
		table.Age()
	}
	if survives() {
		t.Fatal("an old entry stayed for good")
	}
}

func TestThreadsNeverSeeATornEntry(t *testing.T) {
	table, keys := newTable(t, 4<<20), randomKeys(64)
	for i := range keys {
		keys[i].Slot %= 4
	}
	var threads sync.WaitGroup
	for thread := range 4 {
		threads.Go(func() {
			for i := range 100_000 {
				table.Grow(uint64(i) * 3)
				table.Save(keys[(i+thread)%64], uint64((i+thread)%64)<<20|uint64(i), 1)
				if payload, _, ok := table.Probe(keys[i%64]); ok && payload>>20 != uint64(i%64) {
					t.Errorf("key %d gave the payload of key %d", i%64, payload>>20)
				}
			}
		})
	}
	threads.Wait()
}

func TestASizeBeyondTheMachineIsRefused(t *testing.T) {
	if _, err := tt.New(1 << 55); err == nil || !strings.Contains(err.Error(), "memory") {
		t.Fatalf("got %v", err)
	}
}

func Example() {
	table, _ := tt.New(1 << 20)
	defer table.Close()
	p := game.Start(game.Original)
	table.Save(p.Key(), 43, 10)
	fmt.Println(table.Probe(p.Key()))
	// Output: 43 10 true
}
