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
	"strconv"
	"strings"
	"time"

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

// Bookmark describes the saved state of an unfinished search.
type Bookmark struct {
	// Position is nil if the file does not name it.
	Position *game.Position
	Bytes    int64
	Written  time.Time
	name     string
}

// A bookmark's name is the position's key, the position, and the length of the list
// of dropped proofs that its writer had heeded. A longer list voids it. The first
// release gave only the key.
func (s *Store) bookmarkPath(p game.Position) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return filepath.Join(s.dir, bookmarksName, fmt.Sprintf("%s-%x-%d", bookmarkKey(&p), binaryOf(&p), s.heeded))
}

func bookmarkKey(p *game.Position) string { return fmt.Sprintf("%016x", p.Key().Check) }

// Bookmarks lists the bookmarks, newest first.
func (s *Store) Bookmarks() []Bookmark {
	var bookmarks []Bookmark
	dropped := strconv.FormatInt(sizeOf(s.dir, droppedName), 10)
	for _, file := range s.bookmarkFiles() {
		_, rest, _ := strings.Cut(file.Name(), "-")
		position, heeded, _ := strings.Cut(rest, "-")
		if isDraft := strings.Contains(file.Name(), "."); isDraft || cmp.Or(heeded, "0") != dropped {
			continue
		}
		bookmark := Bookmark{Bytes: file.Size(), Written: file.ModTime(), name: file.Name()}
		if p, ok := positionFromHex(position); ok {
			bookmark.Position = &p
		}
		bookmarks = append(bookmarks, bookmark)
	}
	return bookmarks
}

// ReadBookmark calls read if a search of the position has left a bookmark.
func (s *Store) ReadBookmark(p game.Position, read func(io.Reader)) {
	// No drop may be heeded between the choice of a bookmark and the note that it is lent.
	s.mu.RLock()
	bookmarks := s.Bookmarks()
	at := slices.IndexFunc(bookmarks, func(b Bookmark) bool { return strings.HasPrefix(b.name, bookmarkKey(&p)) })
	if at >= 0 {
		s.lent.Store(true)
	}
	s.mu.RUnlock()
	if at < 0 {
		return
	}
	if file, err := openFile(filepath.Join(s.dir, bookmarksName, bookmarks[at].name), os.O_RDONLY); err == nil {
		defer file.Close()
		read(bufio.NewReaderSize(file, bookmarkBuffer))
	}
}

// WriteBookmark replaces the position's bookmark, and drops the oldest others to make room.
func (s *Store) WriteBookmark(p game.Position, write func(w io.Writer, room int64) error) {
	path := s.bookmarkPath(p)
	s.mu.RLock()
	room, inDoubt := min(s.limit/bookmarksShare, s.limit-s.view.size()), len(s.doubted) > 0
	s.mu.RUnlock()
	if room <= 0 || inDoubt || s.unwritable.Load() {
		return
	}
	if err := replaceFile(path, func(w io.Writer) error { return write(w, room/fewestBookmarks) }); err != nil {
		s.warnf("cannot keep a bookmark, so a stopped search will repeat more: %w", cause(err))
	} else {
		s.removeBookmarks(&p, func(name string) bool { return name != filepath.Base(path) && !strings.Contains(name, ".") })
	}
	s.trimBookmarks(room)
}

// DropBookmark removes the position's bookmark, and any half-written one.
func (s *Store) DropBookmark(p game.Position) {
	s.removeBookmarks(&p, func(string) bool { return true })
}

func (s *Store) removeBookmarks(p *game.Position, chosen func(name string) bool) {
	dir := filepath.Join(s.dir, bookmarksName)
	names, _ := list(dir, bookmarkKey(p))
	for _, name := range names {
		if chosen(name) {
			_ = files.remove(filepath.Join(dir, name)) // What stays is dropped when room is needed.
		}
	}
}

// replaceFile does not wait for the disk: a bookmark that a power cut damages is only a miss.
func replaceFile(path string, write func(io.Writer) error) error {
	if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	file, err := openFile(uniqueName(path+"."), os.O_WRONLY|os.O_CREATE)
	if err != nil {
		return err
	}
	defer func() { _ = files.remove(file.Name()) }()
	buffer := bufio.NewWriterSize(file, bookmarkBuffer)
	if err := cmp.Or(write(buffer), buffer.Flush(), file.Close()); err != nil {
		return err
	}
	return renameFile(file.Name(), path)
}

// bookmarkFiles includes drafts and void bookmarks. The newest comes first.
func (s *Store) bookmarkFiles() []fs.FileInfo {
	entries, _ := os.ReadDir(filepath.Join(s.dir, bookmarksName))
	var found []fs.FileInfo
	for _, entry := range entries {
		if file, err := entry.Info(); err == nil && !file.IsDir() {
			found = append(found, file)
		}
	}
	slices.SortFunc(found, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return found
}

// trimBookmarks removes the oldest until the rest fit the room.
func (s *Store) trimBookmarks(room int64) {
	for _, file := range s.bookmarkFiles() {
		if room -= file.Size(); room < 0 {
			_ = files.remove(filepath.Join(s.dir, bookmarksName, file.Name())) // Another run may be reading it.
		}
	}
}
