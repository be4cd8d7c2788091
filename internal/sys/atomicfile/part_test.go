//go:build unix

package atomicfile

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// asWriter names a file that the test binary starts to write, and never finishes.
const asWriter = "UTTT_TEST_AS_PART_WRITER"

func TestMain(m *testing.M) {
	if path := os.Getenv(asWriter); path != "" {
		f, err := Create(path)
		fmt.Println(err)
		_, _ = io.ReadAll(os.Stdin)
		f.Discard()
		return
	}
	m.Run()
}

func wantParts(t *testing.T, dir string, want int) {
	t.Helper()
	if parts, _ := filepath.Glob(filepath.Join(dir, "*.part")); len(parts) != want {
		t.Errorf("there are %v, want %d", parts, want)
	}
}

func TestAPartIsRemovedOnlyOnceItsWriterIsDead(t *testing.T) {
	dir := t.TempDir()
	writer := exec.CommandContext(t.Context(), os.Args[0])
	writer.Env = append(os.Environ(), asWriter+"="+filepath.Join(dir, "theirs"))
	_, err := writer.StdinPipe()
	check(t, err)
	started, err := writer.StdoutPipe()
	check(t, err)
	check(t, writer.Start())
	bufio.NewScanner(started).Scan()

	check(t, writeText(filepath.Join(dir, "ours"), "text"))
	wantParts(t, dir, 1)
	check(t, writer.Process.Kill())
	_ = writer.Wait()
	wantParts(t, dir, 1)
	check(t, writeText(filepath.Join(dir, "ours"), "text"))
	wantParts(t, dir, 0)
}

func TestAPartWithNoLockGoesByAgeAndOtherFilesStay(t *testing.T) {
	dir, old := t.TempDir(), time.Now().Add(-abandonedAge-time.Minute)
	for name, written := range map[string]time.Time{".uttt-AAAAAAAAAA.part": old, ".uttt-BBBBBBBBBB.part": time.Now(), "film.part": old, ".uttt-notes.part": old} {
		check(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
		check(t, os.Chtimes(filepath.Join(dir, name), written, written))
	}
	check(t, writeText(filepath.Join(dir, "out"), "text"))
	wantParts(t, dir, 3)
	if _, err := os.Stat(filepath.Join(dir, ".uttt-AAAAAAAAAA.part")); err == nil {
		t.Error("the abandoned part stays")
	}
}

func TestWritersInOneDirectoryLeaveEachOtherAlone(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for i := range 4 {
		writers.Go(func() {
			for range 25 {
				if err := writeText(filepath.Join(dir, fmt.Sprint(i)), "text"); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	wantParts(t, dir, 0)
}
