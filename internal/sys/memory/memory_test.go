//go:build unix

package memory

import (
	"runtime"
	"testing"
)

func TestLargeItemsStayOffTheHeap(t *testing.T) {
	type large [32 << 20]byte
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	block, err := Map[large](1)
	if err != nil {
		t.Fatal(err)
	}
	defer block.Release()
	block.Items[0][len(large{})-1] = 1
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 1<<20 {
		t.Errorf("mapping took %d bytes of the heap", taken)
	}
}
