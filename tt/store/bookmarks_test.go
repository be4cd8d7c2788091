package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
)

func bookmarkOf(s *Store, p game.Position) (text []byte) {
	s.ReadBookmark(p, func(r io.Reader) { text, _ = io.ReadAll(r) })
	return text
}

func fillWith(b byte) func(io.Writer, int64) error {
	return func(w io.Writer, room int64) error {
		_, err := w.Write(bytes.Repeat([]byte{b}, int(room)))
		return err
	}
}

func TestBookmarksKeepToTheirShareOfTheLimit(t *testing.T) {
	const limit = 1 << 20
	var warned error
	s, err := Open(t.TempDir(), Options{Limit: limit, Warn: func(err error) { warned = err }})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	start := game.Start(game.Standard)
	var positions []game.Position
	for i, move := range start.Moves()[:6] {
		p := start.After(move)
		positions = append(positions, p)
		s.WriteBookmark(p, fillWith(byte(i)))
		if err := os.Chtimes(s.bookmarkPath(p), time.Time{}, time.Unix(int64(1000+i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	for i, p := range positions {
		if got := bookmarkOf(s, p); (got != nil) != (i >= 2) || got != nil && (len(got) != limit/64 || got[0] != byte(i)) {
			t.Errorf("bookmark %d has %d bytes", i, len(got))
		}
	}

	full := errors.New("no space left")
	s.WriteBookmark(positions[5], func(io.Writer, int64) error { return full })
	if got := bookmarkOf(s, positions[5]); !errors.Is(warned, full) || len(got) != limit/64 {
		t.Errorf("a failed write warned of %v, and left %d bytes", warned, len(got))
	}
	if s.DropBookmark(positions[5]); bookmarkOf(s, positions[5]) != nil || bookmarkOf(s, positions[4]) == nil {
		t.Error("it did not drop just the one")
	}
	if _, damage, err := s.Check(t.Context()); err != nil || damage != nil {
		t.Errorf("the check found %v, %v", damage, err)
	}
	if _, err := s.Compact(t.Context()); err != nil || bookmarkOf(s, positions[4]) != nil {
		t.Errorf("compacting left a bookmark: %v", err)
	}
}

func TestBookmarksAreListedWithTheirPositions(t *testing.T) {
	dir, named, unnamed := t.TempDir(), sample(0).Position, sample(1).Position
	f := open(t, dir)
	f.WriteBookmark(named, writeState)
	must(t, writeFile(f.bookmarkPath(named)+".draft", []byte("half")))
	// The first release named a bookmark by the key alone.
	old := filepath.Join(dir, bookmarksName, bookmarkKey(&unnamed))
	must(t, writeFile(old, []byte("old")))
	must(t, os.Chtimes(old, time.Time{}, time.Unix(1000, 0)))
	if got := f.Bookmarks(); len(got) != 2 || *got[0].Position != named || got[1].Position != nil || string(bookmarkOf(f.Store, unnamed)) != "old" {
		t.Errorf("listed %+v", got)
	}
	f.WriteBookmark(unnamed, writeState)
	if stats := f.wantSound(); stats.Bookmarks != 2 || stats.BookmarkBytes != 10 {
		t.Errorf("counted %+v", stats)
	}
}
