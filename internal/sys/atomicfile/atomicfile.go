// Package atomicfile writes files so that the final name never holds half of one.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// File is a buffered file that takes its name only on Commit. A path that names
// a device or a pipe, such as /dev/stdout, is written in place.
type File struct {
	buffer *bufio.Writer
	file   *os.File
	// lock, if set, tells other runs that the file is still being written.
	lock *flock.Flock
	// name is the path as given, and target the same with links followed.
	name, target string
	inPlace      bool
	closed       bool
}

// Create starts a file. Call it before long work, so that a bad path fails early,
// and defer Discard. It removes the unfinished files of killed runs from the directory.
func Create(path string) (*File, error) {
	f := &File{name: path, target: path}
	if err := f.open(); err != nil {
		return nil, f.describe(err)
	}
	f.buffer = bufio.NewWriterSize(f.file, 64<<10)
	return f, nil
}

func (f *File) open() (err error) {
	old, err := os.Stat(f.name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.name != "":
		return f.openPart(0o666)
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a directory")
	}
	// Opening also keeps a rename from replacing a file that is write-protected.
	if f.file, err = os.OpenFile(f.name, os.O_WRONLY|os.O_APPEND, 0); err != nil {
		return err
	}
	if f.inPlace = IsStream(f.name); f.inPlace {
		return nil
	}
	if err := f.file.Close(); err != nil {
		return err
	}
	if f.target, err = filepath.EvalSymlinks(f.name); err != nil {
		return err
	}
	if err := f.openPart(old.Mode().Perm()); err != nil {
		return err
	}
	_ = f.file.Chmod(old.Mode().Perm()) // Undoes the umask, on file systems that have modes.
	return nil
}

// IsStream reports whether a path is written in place, so that each write adds to the last.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (!info.Mode().IsRegular() && !info.IsDir() || isDescriptor(path))
}

// isDescriptor reports whether a path stands for an open stream. A file that the
// shell has put behind one is not ours to replace.
func isDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

func (f *File) Write(data []byte) (int, error) {
	n, err := f.buffer.Write(data)
	return n, f.describe(err)
}

// Commit puts the file under its final name. If that fails, or a write has, what
// had the name before still has it.
func (f *File) Commit() error {
	defer f.Discard()
	err := f.buffer.Flush()
	if err == nil && !f.inPlace {
		err = f.file.Sync()
	}
	if err == nil {
		err = f.file.Close()
	}
	if err == nil && !f.inPlace {
		err = os.Rename(f.file.Name(), f.target)
	}
	f.closed = f.closed || err == nil
	return f.describe(err)
}

// Discard drops what was written. After Commit it does nothing.
func (f *File) Discard() {
	if f.lock != nil {
		defer f.lock.Close()
	}
	if f.closed {
		return
	}
	f.closed = true
	_ = f.file.Close()
	if !f.inPlace {
		_ = os.Remove(f.file.Name())
	}
}

// describe names the file that the user asked for, not the temporary one.
func (f *File) describe(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.name, err)
}

// Write makes the file from what fill writes, unless fill fails.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}
