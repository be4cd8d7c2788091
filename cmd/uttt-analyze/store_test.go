package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

const exportFixture = repositoryRoot + "/tt/store/testdata/format1.export"

func inStore(dir string) call { return call{env: map[string]string{"UTTT_STORE": dir}} }

func wantStoreFields(t *testing.T, record, want map[string]any) {
	t.Helper()
	for name, value := range want {
		if record[name] != value {
			t.Errorf("%s is %v, want %v, in %v", name, record[name], value, record)
		}
	}
}

func TestStoreCommandsCarryEntriesFromStoreToStore(t *testing.T) {
	first, second := inStore(t.TempDir()), inStore(t.TempDir())
	wantStoreFields(t, first.run(t, "store", "stats", "--json").wantStatus(0).record(), map[string]any{"entries": 0.0, "bytes": 0.0})
	first.run(t, "store", "import", exportFixture).wantStatus(0).wantStdout("41 entries: 41 new")
	first.run(t, "store", "stats").wantStatus(0).wantStdout("41 (40 proofs, 1 estimate)", "4.0 GiB")
	first.run(t, "store", "check").wantStatus(0).wantStdout("41 entries: no damage")
	first.run(t, "store", "compact").wantStatus(0).wantStdout("41 entries")

	second.stdin = first.run(t, "store", "export", "-").wantStatus(0).stdout
	second.run(t, "store", "import", "-").wantStatus(0).wantStdout("41 new")
	backup := filepath.Join(t.TempDir(), "backup")
	second.run(t, "store", "export", backup).wantStatus(0).wantStdout("Exported 41 entries")
	wantStoreFields(t, first.run(t, "store", "import", backup, "--json").record(), map[string]any{"added": 0.0, "unchanged": 41.0})
}

func TestStoreCheckNamesDamageAndRepairsIt(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(repositoryRoot+"/tt/store/testdata/format1")); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(filepath.Join(dir, "journal"), 425); err != nil {
		t.Fatal(err)
	}
	c := inStore(dir)
	c.run(t, "store", "stats").wantStatus(0).wantStderr("warning", "is damaged")
	c.run(t, "store", "check").wantStatus(1).wantStdout("Damaged: journal", "Intact: 40 entries").wantStderr("--repair")
	wantStoreFields(t, c.run(t, "store", "check", "--repair", "--json").wantStatus(0).record(), map[string]any{"entries": 40.0, "repaired": true})
	c.run(t, "store", "check").wantStatus(0).wantStdout("40 entries: no damage")
}

func TestStoreImportRefusesLoudly(t *testing.T) {
	withStart := func(score solver.Score) call {
		dir := t.TempDir()
		s, err := store.Open(dir, store.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = s.Close() }()
		s.SaveProof(game.Start(game.Standard), solver.Proof{Bounds: solver.Bounds{Lower: score, Upper: score}})
		return inStore(dir)
	}
	c, win := withStart(0), withStart(solver.WinIn(51)).run(t, "store", "export", "-").stdout
	for content, want := range map[string]string{
		win:                       "it has win in 51 plies where the store has draw, in the position\n  ........./",
		win[:len(win)/2]:          "damaged at byte 22",
		"uttt-analyze export 2\n": "newer version",
		"position,result\n":       "not an export",
		"":                        "not an export",
	} {
		c.run(t, "store", "import", exportFixture, tempFile(t, "offered", content)).wantStatus(1).wantStderr("nothing was imported", "offered", want)
	}
	c.run(t, "store", "import", "missing.uttt").wantStatus(1).wantStderr("missing.uttt")
	wantStoreFields(t, c.run(t, "store", "stats", "--json").record(), map[string]any{"entries": 1.0})
}

func TestStoreCommandsLeaveOtherDirectoriesAlone(t *testing.T) {
	for file, want := range map[string]string{
		tempFile(t, "notes.txt", "mine"):                    "not a store",
		tempFile(t, "UTTT-STORE", "uttt-analyze store 2\n"): "newer version",
	} {
		dir := filepath.Dir(file)
		for _, words := range [][]string{{"stats"}, {"check", "--repair"}, {"compact"}, {"export", "-"}, {"import", exportFixture}} {
			inStore(dir).run(t, append([]string{"store"}, words...)...).wantStatus(1).wantStderr(want)
		}
		if left, _ := os.ReadDir(dir); len(left) != 1 {
			t.Errorf("the directory now holds %v", left)
		}
	}
}

func TestAMissingStoreThatTheFlagNamesGetsAWarningAndIsNotMade(t *testing.T) {
	for _, words := range [][]string{{"stats"}, {"list"}, {"forget", "start"}, {"check", "--repair"}, {"compact"}, {"export", filepath.Join(t.TempDir(), "backup")}} {
		dir := filepath.Join(t.TempDir(), "typo")
		runProgram(t, append([]string{"store", "--store", dir}, words...)...).wantStatus(0).wantStderr("no store at " + dir)
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%v made a store", words)
		}
	}
	dir := filepath.Join(t.TempDir(), "new")
	runProgram(t, "store", "export", tempFile(t, "backup", "precious"), "--store", dir).wantStatus(1).wantStderr("is left as it is")
	runProgram(t, "store", "import", exportFixture, "--store", dir).wantStatus(0).wantStdout("41 new")
	wantStoreFields(t, runProgram(t, "store", "stats", "--json").wantStatus(0).record(), map[string]any{"entries": 0.0})
}

func TestStoreUsage(t *testing.T) {
	for _, words := range [][]string{{"store", "export"}, {"store", "export", "a", "b"}, {"store", "stats", "--no-store"}, {"store", "stats", "extra"}} {
		runProgram(t, words...).wantStatus(2)
	}
}

func TestStoreDefaultsToTheDataDirectory(t *testing.T) {
	home := t.TempDir()
	c := call{env: map[string]string{"UTTT_STORE": "", "XDG_DATA_HOME": home}}
	wantStoreFields(t, c.run(t, "store", "stats", "--json").record(), map[string]any{"store": filepath.Join(home, "uttt-analyze", "store")})
	inStore("").run(t, "store", "stats").wantStatus(1).wantStderr("UTTT_STORE")
}
