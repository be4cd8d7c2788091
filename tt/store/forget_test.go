package store

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func (f *fixture) forget(positions ...game.Position) Forgotten {
	f.t.Helper()
	forgotten, err := f.Forget(f.t.Context(), positions...)
	must(f.t, err)
	return forgotten
}

func drawAt(p game.Position) Entry { return Entry{p, solver.Proof{Bounds: exactly(0), Nodes: 1}} }

func TestForgetLeavesNoRecordInAnyFile(t *testing.T) {
	dir, entries := filledDir(t)
	p, f := entries[0].Position, open(t, dir)
	f.SaveEstimate(p, 1, sampleEstimate(0, 9))
	f.SaveEstimate(p, 2, sampleEstimate(0, 9))
	f.saveAll([]Entry{drawAt(p)})
	f.WriteBookmark(entries[1].Position, writeState)
	if got := f.forget(p.Transform(5), entries[249].Position); got != (Forgotten{Proofs: 2, Estimates: 2, Bookmarks: 1}) {
		t.Errorf("it dropped %+v", got)
	}
	canonical, _ := p.Canonical()
	for name, data := range contents(t, dir) {
		if bytes.Contains(data, binaryOf(&canonical)) {
			t.Errorf("%s still has the position", name)
		}
	}
	f.wantAll(entries[1:249])
	if stats := f.wantSound(); stats.Entries() != 248 || stats.Bookmarks != 0 {
		t.Errorf("left: %+v", stats)
	}
	must(t, f.saveAll(entries[:1]).Close())
	open(t, dir).wantAll(entries[:1])
}

func TestForgettingWhatIsNotProvedSparesOtherBookmarksAndSegments(t *testing.T) {
	dir, entries := filledDir(t)
	table, absent, f := tableOf(t, dir), sample(999).Position, open(t, dir)
	f.WriteBookmark(absent.Transform(1), writeState)
	f.WriteBookmark(entries[0].Position, writeState)
	if got := f.forget(absent); got != (Forgotten{Bookmarks: 1}) || bookmarkOf(f.Store, entries[0].Position) == nil {
		t.Errorf("it dropped %+v", got)
	}
	_, err := os.Stat(table)
	must(t, err)
}

func TestARunThatHasReadADroppedProofCannotBringItBack(t *testing.T) {
	dir, entries := filledDir(t)
	wrong, unrelated := entries[0], samples(300, 310)
	derived := []Entry{wrong, drawAt(game.Start(wrong.Position.Rules())), drawAt(wrong.Position.After(wrong.Proof.Line[0]))}
	misled := open(t, dir)
	misled.wantAll([]Entry{wrong})
	open(t, dir).forget(wrong.Position)

	misled.WriteBookmark(unrelated[0].Position, writeState) // It has not heard yet.
	must(t, misled.saveAll(derived).saveAll(unrelated).flush())
	misled.saveAll(derived).WriteBookmark(unrelated[1].Position, writeState)
	misled.wantWarning("has had proofs dropped")
	must(t, misled.Close())

	f := open(t, dir)
	if f.count(derived) > 0 || len(f.Bookmarks()) > 0 {
		t.Errorf("%d entries and %d bookmarks came back", f.count(derived), len(f.Bookmarks()))
	}
	f.wantAll(unrelated)
	f.saveAll(derived).wantAll(derived)
	f.finish()
}

func TestARunThatHasReadNothingSavesAsBefore(t *testing.T) {
	dir, entries := filledDir(t)
	idle, proved := open(t, dir), []Entry{drawAt(entries[0].Position)}
	open(t, dir).forget(entries[0].Position)
	must(t, idle.refresh())
	idle.saveAll(proved).finish()
	open(t, dir).wantAll(proved)
}

func TestAProofSavedAgainDuringTheDropIsDroppedToo(t *testing.T) {
	dir, entries := filledDir(t)
	again, err := canonicalProof(entries[0].Position, entries[0].Proof)
	must(t, err)
	restoreFiles(t)
	var once sync.Once
	files.open = func(path string, flag int, mode fs.FileMode) (*os.File, error) {
		if filepath.Base(path) == droppedName {
			once.Do(func() { must(t, writeFile(filepath.Join(dir, journalName), again)) })
		}
		return os.OpenFile(path, flag, mode)
	}
	open(t, dir).forget(entries[0].Position)
	if open(t, dir).count(entries[:1]) > 0 {
		t.Error("it is back")
	}
}

func TestARunThatKeepsSavingAProofLosesTheRace(t *testing.T) {
	for range scaled(3, 50) {
		dir, entries := filledDir(t)
		misled, dropper := open(t, dir), open(t, dir)
		misled.wantAll(entries[:1])
		ctx, stop := context.WithCancel(t.Context())
		var saver sync.WaitGroup
		saver.Go(func() {
			for wrong := entries[0]; ctx.Err() == nil; wrong.Proof.Nodes++ {
				_ = misled.saveAll([]Entry{wrong}).flush()
			}
		})
		_, err := dropper.Forget(ctx, entries[0].Position)
		stop()
		saver.Wait()
		must(t, errors.Join(err, misled.Close()))
		if claims := open(t, dir).Claims(entries[0].Position); len(claims) > 0 {
			t.Fatalf("it is back: %v", claims)
		}
	}
}

func TestOverruleIsAllOrNothing(t *testing.T) {
	dir, entries := filledDir(t)
	f, wrong := open(t, dir), []game.Position{entries[0].Position}
	overrule := func(offered ...Entry) (Imported, error) {
		source, err := FromProofs("proofs", offered)
		must(t, err)
		return f.Overrule(t.Context(), wrong, source)
	}
	before := contents(t, dir)
	if _, err := overrule(drawAt(wrong[0]), drawAt(entries[1].Position)); err == nil || !reflect.DeepEqual(before, contents(t, dir)) {
		t.Fatalf("a refused import gave %v, or changed the store", err)
	}
	if got, err := overrule(drawAt(wrong[0])); err != nil || got != (Imported{Added: 1}) {
		t.Fatal(got, err)
	}
	f.wantAll(append(entries[1:], drawAt(wrong[0])))
	f.finish()
}

func TestAMergeDoesNotBringBackAContradictedProof(t *testing.T) {
	dir, entries := filledDir(t)
	wrong, f := entries[0], open(t, dir)
	must(t, f.saveAll([]Entry{drawAt(wrong.Position), wrong}).flush())
	must(t, f.merge(t.Context(), plan{pick: func(*snapshot) []*segment { return nil }, copying: true, report: f.warnOfLoss}))
	if _, found := f.Proof(wrong.Position); found || len(f.Claims(wrong.Position)) != 2 {
		t.Errorf("found is %v, with the claims %v", found, f.Claims(wrong.Position))
	}
}
