package main

import (
	"io"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// falseRecordFiles holds exports with a false value for winToProve, a win in 11, and its certificate.
const falseRecordFiles = repositoryRoot + "/internal/upkeep/testdata/"

func TestEveryWayToBeRidOfAFalseRecord(t *testing.T) {
	for _, export := range []string{"false-draw.uttt", "false-win.uttt", "false-win5.uttt"} {
		for want, words := range map[string][]string{
			"Overruled: " + winToProve: {"import", falseRecordFiles + "true.cert"},
			"Dropped 1 proof":          {"forget", winToProve},
			"Repaired, keeping 0":      {"check", "--prove", "--repair"},
		} {
			c := inStore(t.TempDir())
			search := []string{"--threads", "1", "--hash", "4MiB", "--time", "1m"}
			c.run(t, "store", "import", falseRecordFiles+export).wantStatus(0)
			c.run(t, append([]string{"store", "check", "--prove"}, search...)...).wantStatus(1).wantStdout("False: ", "1 false").wantStderr("--repair")
			c.run(t, append(append([]string{"store"}, words...), search...)...).wantStatus(0).wantStdout(want)
			c.run(t, append([]string{"store", "check", "--prove"}, search...)...).wantStatus(0).wantStdout("0 false")
			wantStoreFields(t, c.run(t, append([]string{"solve", winToProve, "--json"}, search...)...).record(), map[string]any{"result": "win", "plies": 11.0})
		}
	}
}

func TestAnExportCannotOverruleACertificate(t *testing.T) {
	c := inStore(t.TempDir())
	c.run(t, "store", "import", falseRecordFiles+"true.cert").wantStatus(0)
	c.run(t, "store", "import", falseRecordFiles+"false-draw.uttt").wantStatus(1).wantStderr("contradicts the store")
}

func TestStoreListShowsEntriesAndBookmarks(t *testing.T) {
	dir := t.TempDir()
	c, start := inStore(dir), game.Start(game.Standard)
	c.run(t, "store", "list").wantStatus(0).wantStdout("The store is empty.")
	c.run(t, "store", "import", exportFixture).wantStatus(0)
	s, err := store.Open(dir, store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	s.WriteBookmark(start, func(w io.Writer, _ int64) error {
		_, err := io.WriteString(w, "state")
		return err
	})
	kinds := map[any]int{}
	for _, record := range c.run(t, "store", "list", "--json").wantStatus(0).records() {
		kinds[record["kind"]]++
	}
	if kinds["proof"] != 40 || kinds["estimate"] != 1 || kinds["bookmark"] != 1 {
		t.Errorf("listed %v", kinds)
	}
	c.run(t, "store", "list").wantStdout("win in 21", "depth 9", "5 B", notation.FormatPosition(start))
	wantStoreFields(t, c.run(t, "store", "stats", "--json").record(), map[string]any{"entries": 41.0, "bookmarks": 1.0, "bookmark_bytes": 5.0})
	wantStoreFields(t, c.run(t, "store", "forget", "5-5", "--ply", "0", "--rules", "standard", "--json").record(), map[string]any{"proofs": 0.0, "bookmarks": 1.0})
	c.run(t, "store", "forget", "start").wantStatus(0).wantStdout("no record of the position under original rules")
}
