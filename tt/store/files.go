package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// files holds the calls that Windows refuses while another run has the file open or
// mapped, or is renaming it. Tests put its rules in their place.
var files = struct {
	open   func(path string, flag int, mode fs.FileMode) (*os.File, error)
	rename func(from, to string) error
	remove func(path string) error
	inUse  func(error) bool
}{os.OpenFile, os.Rename, os.RemoveAll, isSharingViolation}

func isSharingViolation(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

// patiently repeats a call while its file is in use. That is enough for all but
// tables, which alone stay open for more than a moment.
func patiently(call func() error) error {
	const patience = time.Second
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		if err := call(); !files.inUse(err) || time.Since(start) > patience {
			return err
		}
	}
}

func openFile(path string, flag int) (file *os.File, err error) {
	err = patiently(func() (err error) {
		file, err = files.open(path, flag, 0o666)
		return err
	})
	return file, err
}

func readFile(path string) ([]byte, error) {
	file, err := openFile(path, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// writeFile adds to a file, and waits for the disk.
func writeFile(path string, data []byte) error {
	file, err := openFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

func renameFile(from, to string) error {
	return patiently(func() error { return files.rename(from, to) })
}

// sizeOf returns 0 for a file that is not there.
func sizeOf(dir, name string) int64 {
	info, err := os.Stat(filepath.Join(dir, name))
	if err != nil {
		return 0
	}
	return info.Size()
}

// syncDir makes renames last through a power cut, on systems that can.
func syncDir(dir string) {
	if file, err := os.Open(dir); err == nil {
		_ = file.Sync()
		_ = file.Close()
	}
}

// cause strips the file name from an error, for messages that name the place themselves.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
