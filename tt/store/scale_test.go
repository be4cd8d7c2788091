package store

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// sampleBytes is about the room that a sample takes in a segment.
const sampleBytes = 80

// tieredStore returns a store of so many samples, in the segments that it would have
// had at its most scattered while it grew by its last tenth.
func tieredStore(b *testing.B, count int) *fixture {
	var sizes []int64
	total := int64(count) * sampleBytes
	growTiers(total, func(segments []*segment) {
		var now []int64
		var sum int64
		for _, s := range segments {
			now, sum = append(now, s.size), sum+s.size
		}
		if sum > total-total/10 && len(now) >= len(sizes) {
			sizes = now
		}
	})
	slices.Sort(sizes)
	sizes[len(sizes)-1] = total // The largest takes what is left.
	dir, next := filepath.Join(cmp.Or(os.Getenv("UTTT_BENCH_STORES"), b.TempDir()), strconv.Itoa(count)), 0
	if built, _ := list(dir, segmentPrefix); len(built) == len(sizes) {
		return open(b, dir)
	}
	must(b, claim(dir))
	for _, size := range sizes {
		records := make([]record, min(int(size/sampleBytes), count-next))
		for i := range records {
			entry := sample(next + i)
			records[i], _ = canonicalProof(entry.Position, entry.Proof)
		}
		next += len(records)
		slices.SortFunc(records, compareRecords)
		records = slices.CompactFunc(records, func(a, b record) bool { return compareRecords(a, b) == 0 })
		must(b, buildSegment(b.Context(), dir, sliceCursor(records)))
	}
	return open(b, dir)
}

// BenchmarkProbeAtScale compares a probe at 10 million records with one at 100,000.
// The two take turns, and the median turn counts. It needs 1 GB of disk, and
// keeps its stores for the next time in UTTT_BENCH_STORES, if that is set.
func BenchmarkProbeAtScale(b *testing.B) {
	const probes, turn = 200_000, 200
	counts := [2]int{100_000, 10_000_000}
	stores := [2]*fixture{tieredStore(b, counts[0]), tieredStore(b, counts[1])}
	b.Logf("%d and %d segments, of %d and %d bytes", len(stores[0].view.segments), len(stores[1].view.segments), stores[0].view.size(), stores[1].view.size())
	random := rand.New(rand.NewPCG(7, 7))
	for name, first := range map[string]int{"hit": 0, "miss": counts[1]} {
		var positions [2][]game.Position
		for i, count := range counts {
			for range probes {
				p := sample(first + random.IntN(count)).Position
				positions[i] = append(positions[i], p)
				stores[i].Proof(p) // The first touch of each page costs a fault besides.
			}
		}
		runtime.GC()
		b.Run(name, func(b *testing.B) {
			var turns [2][]time.Duration
			for at := 0; b.Loop(); at = (at + turn) % probes {
				for i, f := range stores {
					before := b.Elapsed()
					for _, p := range positions[i][at:][:turn] {
						f.Proof(p)
					}
					turns[i] = append(turns[i], b.Elapsed()-before)
				}
			}
			var median [2]float64
			for i, count := range counts {
				slices.Sort(turns[i])
				median[i] = float64(turns[i][b.N/2]) / turn
				b.ReportMetric(median[i], fmt.Sprintf("ns/probe@%d", count))
			}
			b.ReportMetric(median[1]/median[0], "ratio")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkFill saves a million proofs, and reports the most that the heap took for it.
func BenchmarkFill(b *testing.B) {
	for b.Loop() {
		f := open(b, b.TempDir())
		for n := range 1_000_000 {
			entry := sample(n)
			f.SaveProof(entry.Position, entry.Proof)
		}
		must(b, f.Close())
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapSys>>20), "heap-MiB")
}
