package tt

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func grownTable(t *testing.T, size int64) *Table {
	t.Helper()
	table, err := New(size)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(table.Close)
	table.Grow(^uint64(0))
	return table
}

// filled saves each key with its index as the payload, and a priority of 0 to 99.
func filled(t *testing.T, size int64) (*Table, []game.Key) {
	t.Helper()
	table, random, keys := grownTable(t, size), rand.New(rand.NewPCG(9, 9)), make([]game.Key, 5000)
	for i := range keys {
		keys[i] = game.Key{Slot: random.Uint64(), Check: random.Uint64()}
		table.Save(keys[i], uint64(i), uint8(i%100))
	}
	return table, keys
}

func dump(t *testing.T, table *Table, size int64, least uint8) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := table.Dump(&out, 7, size, least); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestADumpBringsBackTheCostlyEntries(t *testing.T) {
	for _, size := range []int64{3_000_000, 8 << 20} {
		table, keys := filled(t, size)
		fresh := grownTable(t, size)
		fresh.Load(bytes.NewReader(dump(t, table, 1<<30, 40)), 7)
		for i, key := range keys {
			payload, priority, ok := fresh.Probe(key)
			if ok != (i%100 >= 40) || ok && (payload != uint64(i) || int(priority) != i%100) {
				t.Fatalf("size %d, entry %d: payload %d, priority %d, found %v", size, i, payload, priority, ok)
			}
		}
	}
}

func TestADumpKeepsToItsSize(t *testing.T) {
	table, keys := filled(t, 1<<20)
	const room = 1000 * dumpedBytes
	written, fresh := dump(t, table, room, 0), grownTable(t, 1<<20)
	if loaded := fresh.Load(bytes.NewReader(written), 7); len(written) > room+100 || loaded < 900 {
		t.Fatalf("%d entries in %d bytes", loaded, len(written))
	}
	for i, key := range keys {
		if _, _, ok := fresh.Probe(key); ok && i%100 < 80 {
			t.Fatalf("entry %d is not among the costliest", i)
		}
	}
}

func TestLoadStopsAtDamage(t *testing.T) {
	table, _ := filled(t, 1<<20)
	written := dump(t, table, 1<<30, 0)
	flipped := bytes.Clone(written)
	flipped[2*blockBytes+100] ^= 4
	for name, c := range map[string]struct {
		dump  []byte
		stamp uint64
		want  int
	}{
		"another stamp": {written, 8, 0},
		"a flipped bit": {flipped, 7, 2 * blockEntries},
		"cut short":     {written[:blockBytes+500], 7, blockEntries},
		"empty":         {nil, 7, 0},
	} {
		if got := grownTable(t, 1<<20).Load(bytes.NewReader(c.dump), c.stamp); got != c.want {
			t.Errorf("%s: %d entries, want %d", name, got, c.want)
		}
	}
}
