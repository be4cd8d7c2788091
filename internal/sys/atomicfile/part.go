package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// A file is written under a hidden name, and its writer holds a lock on it, which
// the system frees if the writer is killed. A name with lockedMark promises that.
//
// Windows cannot rename a locked file, but nor can it remove an open one. There,
// as in the first release, a part has no lock, and is known to be left by its age.
const (
	lockedMark   = "w-"
	abandonedAge = 24 * time.Hour
)

var partName = regexp.MustCompile(`^\.uttt-(` + lockedMark + `)?[A-Z2-7]{10}\.part$`)

// newLock never creates the file.
func newLock(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_WRONLY)) }

func (f *File) openPart(mode fs.FileMode) (err error) {
	dir, mark := filepath.Dir(f.target), lockedMark
	removeAbandoned(dir)
	if runtime.GOOS == "windows" {
		mark = ""
	}
	for {
		path := filepath.Join(dir, ".uttt-"+mark+rand.Text()[:10]+".part")
		f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil || mark == "" || f.lockPart() {
			return err
		}
		_ = f.file.Close()
	}
}

// lockPart reports false if another run took the new file for abandoned first. On a
// file system without locks no run can, so a failure to lock is no trouble.
func (f *File) lockPart() bool {
	f.lock = newLock(f.file.Name())
	locked, lockErr := f.lock.TryLock()
	if _, err := os.Lstat(f.file.Name()); errors.Is(err, fs.ErrNotExist) || !locked && lockErr == nil {
		_ = f.lock.Close()
		return false
	}
	return true
}

// removeAbandoned removes the parts that killed runs have left in a directory.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		match, path := partName.FindStringSubmatch(entry.Name()), filepath.Join(dir, entry.Name())
		switch {
		case match == nil || !entry.Type().IsRegular():
		case match[1] == lockedMark:
			lock := newLock(path)
			if locked, _ := lock.TryLock(); locked {
				_ = os.Remove(path)
			}
			_ = lock.Close()
		default:
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAge {
				_ = os.Remove(path)
			}
		}
	}
}
