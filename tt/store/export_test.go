package store

import (
	"bytes"
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/solver"
)

func exportOf(t *testing.T, entries ...Entry) []byte {
	t.Helper()
	return open(t, t.TempDir()).saveAll(entries).export()
}

func TestImportMergesAndKeepsTheTighterBound(t *testing.T) {
	entries := samples(0, 30)
	loose := func(entry Entry) Entry {
		return Entry{entry.Position, solver.Proof{Bounds: solver.Bounds{Lower: 0, Upper: 100}}}
	}
	f := open(t, t.TempDir()).saveAll([]Entry{loose(entries[0]), entries[1]})
	first, second := exportOf(t, entries[0], loose(entries[1]), loose(entries[2])), exportOf(t, entries[2:]...)
	for _, want := range []Imported{{Added: 28, Improved: 1, Unchanged: 1}, {Unchanged: 30}} {
		if got, err := f.importExports(first, second, exportOf(t)); err != nil || got != want {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
		f.wantAll(entries)
	}
	if !bytes.Equal(f.export(), exportOf(t, entries...)) {
		t.Error("equal stores export different bytes")
	}
	f.finish()
}

func TestImportRefusesAContradictionWhole(t *testing.T) {
	kept, others := sample(0), samples(1, 6000) // More than Badger is given at once.
	draw := Entry{kept.Position.Transform(3), solver.Proof{Bounds: exactly(0)}}
	for name, c := range map[string]struct {
		stored, offered []Entry
		source          string
	}{
		"with the store": {[]Entry{kept}, append(slices.Clone(others), draw), "proofs"},
		"within itself":  {nil, append(slices.Clone(others), kept, draw), ""},
	} {
		dir := t.TempDir()
		open(t, dir).saveAll(c.stored).finish()
		before := contents(t, dir)
		_, err := open(t, dir).importProofs(c.offered)
		got, ok := errors.AsType[*ContradictionError](err)
		canonical, _ := kept.Position.Canonical()
		if want := (ContradictionError{canonical, c.source, kept.Proof.Bounds, exactly(0)}); !ok || *got != want {
			t.Errorf("%s: got %v", name, err)
		}
		if !reflect.DeepEqual(before, contents(t, dir)) {
			t.Errorf("%s: the store changed", name)
		}
	}
}

func TestImportRefusesAnyDamageWhole(t *testing.T) {
	good, data := exportOf(t, sample(9)), exportOf(t, samples(0, 2)...)
	header := len(versionLine(exportPrefix))
	first, _ := newScanner(bytes.NewReader(data)).next()
	damaged := [][]byte{append(bytes.Clone(data), 0), slices.Concat(data[:header], data[header+len(first):])}
	for at := range data {
		flipped := bytes.Clone(data)
		flipped[at] ^= 4
		damaged = append(damaged, flipped, data[:at])
	}
	f := open(t, t.TempDir())
	for _, bad := range damaged {
		if _, err := f.importExports(good, bad); err == nil {
			t.Fatalf("imported %q", bad)
		}
	}
	if stats := f.wantSound(); stats.Entries() != 0 {
		t.Errorf("%d entries got in", stats.Entries())
	}
	if _, err := f.importExports([]byte("uttt-analyze export 12\n")); !errors.Is(err, ErrNewer) {
		t.Errorf("a newer export: %v", err)
	}
}

func TestAnInterruptedCompactionLosesNothing(t *testing.T) {
	dir, entries := filledDir(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	f := open(t, dir)
	if err := f.merge(ctx, plan{pick: allSegments, report: f.warnOfLoss}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	open(t, dir).wantAll(entries)
}

// The fixtures were written by the first release, and are never written again.
// They hold 40 proofs and an estimate, 30 of the proofs in a segment.
func TestFormat1StillOpens(t *testing.T) {
	exported, err := os.ReadFile("testdata/format1.export")
	must(t, err)
	imported := open(t, t.TempDir())
	_, err = imported.importExports(exported)
	must(t, err)
	for _, f := range []*fixture{open(t, copyOf(t, "testdata/format1")), imported} {
		f.wantAll(samples(0, 40))
		if got, _ := f.Estimate(sample(0).Position, 7); !reflect.DeepEqual(got, sampleEstimate(0, 9)) {
			t.Errorf("estimate: %+v", got)
		}
		if !bytes.Equal(f.export(), exported) {
			t.Error("the export differs from the fixture")
		}
		f.finish()
	}
}
