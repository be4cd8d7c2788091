package store

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Bookmarks take at most a sixteenth of the store's limit, and one of them a quarter of that.
const (
	bookmarksName   = "bookmarks"
	bookmarksShare  = 16
	fewestBookmarks = 4
	bookmarkBuffer  = 1 << 18
)

var _ solver.Bookmarks = (*Store)(nil)

func (s *Store) bookmarkPath(p game.Position) string {
	return filepath.Join(s.dir, bookmarksName, fmt.Sprintf("%016x", p.Key().Check))
}

// ReadBookmark calls read if a search of the position has left a bookmark.
func (s *Store) ReadBookmark(p game.Position, read func(io.Reader)) {
	if file, err := os.Open(s.bookmarkPath(p)); err == nil {
		defer file.Close()
		read(bufio.NewReaderSize(file, bookmarkBuffer))
	}
}

// WriteBookmark replaces the position's bookmark, and drops the oldest others to make room.
func (s *Store) WriteBookmark(p game.Position, write func(w io.Writer, room int64) error) {
	s.mu.RLock()
	room := min(s.limit/bookmarksShare, s.limit-s.view.size())
	s.mu.RUnlock()
	if room <= 0 || s.unwritable.Load() {
		return
	}
	path := s.bookmarkPath(p)
	if err := replaceFile(path, func(w io.Writer) error { return write(w, room/fewestBookmarks) }); err != nil {
		s.warnf("cannot keep a bookmark, so a stopped search will repeat more: %w", cause(err))
	}
	keepNewest(filepath.Dir(path), room)
}

// DropBookmark removes the position's bookmark, and any half-written one.
func (s *Store) DropBookmark(p game.Position) {
	dir, name := filepath.Split(s.bookmarkPath(p))
	names, _ := list(dir, name)
	for _, name := range names {
		_ = os.Remove(filepath.Join(dir, name)) // What stays is dropped when room is needed.
	}
}

// replaceFile does not wait for the disk: a bookmark that a power cut damages is only a miss.
func replaceFile(path string, write func(io.Writer) error) error {
	if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	draft, err := os.Create(uniqueName(path + "."))
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	buffer := bufio.NewWriterSize(draft, bookmarkBuffer)
	if err := cmp.Or(write(buffer), buffer.Flush(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// keepNewest removes the oldest files of a directory until the rest fit the room.
func keepNewest(dir string, room int64) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if file, err := entry.Info(); err == nil {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if room -= file.Size(); room < 0 {
			_ = os.Remove(filepath.Join(dir, file.Name())) // Another run may have done so.
		}
	}
}
