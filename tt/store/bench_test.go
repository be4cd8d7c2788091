package store

import (
	"testing"
)

// BenchmarkOpenAfterShortRuns opens, probes and closes a store that 2,000 runs
// have each added 20 proofs to.
func BenchmarkOpenAfterShortRuns(b *testing.B) {
	dir := b.TempDir()
	for run := range 2000 {
		open(b, dir).saveAll(samples(20*run, 20*run+20)).finish()
	}
	first := samples(0, 1)
	for b.Loop() {
		f := open(b, dir)
		f.wantAll(first)
		f.finish()
	}
}

func BenchmarkProof(b *testing.B) {
	stored, absent := samples(0, 100_000), samples(100_000, 110_000)
	empty, filled := open(b, b.TempDir()), open(b, b.TempDir())
	_, err := filled.importProofs(stored)
	must(b, err)
	probe := func(f *fixture, entries []Entry) func(*testing.B) {
		return func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.Proof(entries[i%len(entries)].Position)
			}
		}
	}
	b.Run("empty", probe(empty, absent))
	b.Run("miss", probe(filled, absent))
	b.Run("hit", probe(filled, stored))
}
