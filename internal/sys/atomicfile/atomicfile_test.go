package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func writeText(path, text string) error {
	return Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %.20q, %v; want %.20q", got, err, want)
	}
}

func TestOldContentStaysUntilCommit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.txt")
	check(t, writeText(path, "old"))
	f, err := Create(path)
	check(t, err)
	long := strings.Repeat("new", 100_000)
	_, err = io.WriteString(f, long)
	check(t, err)
	wantContent(t, path, "old")
	check(t, f.Commit())
	f.Discard()
	wantContent(t, path, long)
}

func TestFailureLeavesNothingBehind(t *testing.T) {
	dir, failure := t.TempDir(), errors.New("stopped")
	err := Write(filepath.Join(dir, "out.txt"), func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 100_000))
		return failure
	})
	if left, _ := os.ReadDir(dir); !errors.Is(err, failure) || len(left) > 0 {
		t.Errorf("got %v, and %v left", err, left)
	}
}

func TestBadPathFailsAtOnceAndIsNamed(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "out.txt"), ""} {
		if _, err := Create(path); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), ".part") {
			t.Errorf("%q: got %v", path, err)
		}
	}
}

func TestLinkAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	check(t, os.WriteFile(target, []byte("old"), 0o600))
	check(t, os.Symlink(target, link))
	check(t, writeText(link, "new"))
	wantContent(t, target, "new")
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}
