package play

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
)

// File is where a game is kept. A game cannot be made again as other output can,
// so a File replaces nothing but the game that it goes on from, and what it wrote
// itself. The zero value is a new file in the current directory.
type File struct {
	path string
	// own is the file as it was when last it held this game, or nil.
	own fs.FileInfo
}

// NewFile returns the file at a path, which must hold nothing yet.
func NewFile(path string) (File, error) {
	f := File{path: path}
	if f.taken() {
		return f, fmt.Errorf("%s exists", path)
	}
	return f, nil
}

// ResumedFile returns the file that the game was read from.
func ResumedFile(path string) (File, error) {
	own, err := os.Stat(path)
	return File{path, own}, err
}

func (f *File) taken() bool {
	now, err := os.Stat(f.path)
	if err != nil || now.Size() == 0 || !now.Mode().IsRegular() || atomicfile.IsStream(f.path) {
		return false
	}
	return f.own == nil || now.Size() != f.own.Size() || !now.ModTime().Equal(f.own.ModTime())
}

func (f *File) write(text string) error {
	if f.path == "" {
		f.path = freePath(time.Now())
	}
	if f.taken() {
		return fmt.Errorf("another program has written to %s", f.path)
	}
	err := atomicfile.Write(f.path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err == nil {
		f.own, err = os.Stat(f.path)
	}
	return err
}

// freePath returns a name in the current directory that is not taken.
func freePath(now time.Time) string {
	stem := now.Format("game-2006-01-02-1504")
	path := stem + ".txt"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d.txt", stem, n)
	}
}
