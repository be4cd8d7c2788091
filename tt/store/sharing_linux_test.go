package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

var errInUse = errors.New("the file is being used by another process")

// underWindowsRules, set in the environment, puts a writer process under those rules.
const underWindowsRules = "UTTT_TEST_WINDOWS_RULES"

func init() {
	if os.Getenv(underWindowsRules) != "" {
		enforceWindowsRules(os.Getpid(), os.Getppid())
	}
}

// isHeld asks the kernel whether one of the processes has the file, or one below
// it, open or mapped. So it sees them all, whatever code opened them.
func isHeld(path string, pids []int) bool {
	for _, pid := range pids {
		held, _ := os.ReadFile(fmt.Sprintf("/proc/%d/maps", pid))
		descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
		for _, descriptor := range descriptors {
			target, _ := os.Readlink(descriptor)
			held = append(held, target+"\n"...)
		}
		if strings.Contains(string(held), path+"\n") || strings.Contains(string(held), path+"/") {
			return true
		}
	}
	return false
}

// enforceWindowsRules refuses to rename, replace or remove what the processes hold.
// Every fifth open fails too, as one does that meets a rename.
func enforceWindowsRules(pids ...int) (refusals *atomic.Int32) {
	refusals = new(atomic.Int32)
	unlessHeld := func(call func() error, paths ...string) error {
		for _, path := range paths {
			if isHeld(path, pids) {
				refusals.Add(1)
				return &fs.PathError{Op: "change", Path: path, Err: errInUse}
			}
		}
		return call()
	}
	var opens atomic.Int32
	files.open = func(path string, flag int, mode fs.FileMode) (*os.File, error) {
		if opens.Add(1)%5 == 0 {
			return nil, errInUse
		}
		return os.OpenFile(path, flag, mode)
	}
	files.rename = func(from, to string) error { return unlessHeld(func() error { return os.Rename(from, to) }, from, to) }
	files.remove = func(path string) error { return unlessHeld(func() error { return os.RemoveAll(path) }, path) }
	files.inUse = func(err error) bool { return errors.Is(err, errInUse) }
	return refusals
}

func windowsRules(t *testing.T) (refusals *atomic.Int32) {
	restoreFiles(t)
	return enforceWindowsRules(os.Getpid())
}

func wantOneSegment(t *testing.T, dir string) {
	t.Helper()
	for prefix, want := range map[string]int{segmentPrefix: 1, sealedPrefix: 0, retiredPrefix: 0, scratchPrefix: 0} {
		if names, _ := list(dir, prefix); len(names) != want {
			t.Errorf("the directory holds %v", names)
		}
	}
}

func TestOnWindowsARunAloneLetsGoBeforeItRemoves(t *testing.T) {
	refusals := windowsRules(t)
	dir, entries := filledDir(t)
	f := open(t, dir)
	f.wantAll(entries)
	f.compact()
	wantOneSegment(t, dir)
	f.finish()
	if refusals.Load() > 0 {
		t.Errorf("it was refused %d times", refusals.Load())
	}
}

func TestOnWindowsMergesGoOnWhileAnotherRunHasTheStoreOpen(t *testing.T) {
	refusals := windowsRules(t)
	dir, entries := filledDir(t)
	holder := open(t, dir)
	holder.wantAll(entries)
	// It stands still, as a run does that has been suspended.
	holder.diskMu.Lock()
	f := open(t, dir)
	_, err := f.Forget(t.Context(), entries[0].Position)
	_, compactErr := f.Compact(t.Context())
	marks, _ := list(dir, retiredPrefix)
	later := open(t, dir)
	holder.diskMu.Unlock()
	if err != nil || compactErr != nil || refusals.Load() == 0 || len(marks) != 1 {
		t.Fatal(err, compactErr, refusals.Load(), marks)
	}
	if later.count(entries[:1]) > 0 || later.wantSound().Proofs != len(entries)-1 {
		t.Error("a segment that could not be removed is still read")
	}
	f.finish()
	later.finish()
	holder.wantAll(entries[1:])
	must(t, holder.Close())
	wantOneSegment(t, dir)
}

func TestOnWindowsAMergeWaitsForAReaderOfTheJournal(t *testing.T) {
	refusals := windowsRules(t)
	dir, entries := filledDir(t)
	reading, err := os.Open(filepath.Join(dir, journalName))
	must(t, err)
	go func() {
		for refusals.Load() == 0 && t.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		_ = reading.Close()
	}()
	f := open(t, dir)
	f.compact()
	f.wantAll(entries)
	f.finish()
	wantOneSegment(t, dir)
}

func TestOnWindowsABookmarkThatCannotBeRemovedIsVoid(t *testing.T) {
	windowsRules(t)
	dir, entries := filledDir(t)
	f, p := open(t, dir), entries[1].Position
	f.WriteBookmark(p, writeState)
	f.ReadBookmark(p, func(io.Reader) {
		_, err := open(t, dir).Forget(t.Context(), entries[0].Position)
		must(t, err)
	})
	if len(f.bookmarkFiles()) != 1 || bookmarkOf(open(t, dir).Store, p) != nil {
		t.Errorf("of %d bookmark files, one is read", len(f.bookmarkFiles()))
	}
}

func TestOnWindowsAnotherProcessMergesWhileThisOneReads(t *testing.T) {
	dir, entries := filledDir(t)
	holder := open(t, dir)
	holder.wantAll(entries)
	process := writer(t, dir, 250, 400)
	process.Env = append(process.Env, underWindowsRules+"=1")
	holder.diskMu.Lock()
	err := process.Run()
	marks, _ := list(dir, retiredPrefix)
	holder.diskMu.Unlock()
	if err != nil || fmt.Sprint(process.Stderr) != "" || len(marks) != 1 {
		t.Fatal(err, process.Stderr, marks)
	}
	must(t, holder.refresh())
	holder.wantAll(samples(0, 400))
	holder.finish()
	wantOneSegment(t, dir)
}
