package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/book/race"
)

func TestListsOpeningsWithoutMirrorImages(t *testing.T) {
	if got := len(successors(start())); got != 15 {
		t.Errorf("%d first moves, want 15", got)
	}
	// O's eighth move names a corner or an edge.
	if got := exchanges(centre, 8); len(got) != 2 || got[0].position.Ply() != 16 {
		t.Errorf("%v, want two positions after 16 plies", got)
	}
}

// stopper ends a study once it has printed some text.
type stopper struct {
	strings.Builder
	at   string
	stop func()
}

func (s *stopper) Write(text []byte) (int, error) {
	if strings.Contains(string(text), s.at) {
		s.stop()
	}
	return s.Builder.Write(text)
}

func runUntil(t *testing.T, dir, name, text string) string {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := &stopper{at: text, stop: cancel}
	r, err := race.New(8 << 20)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	s := study{ctx: ctx, race: r, dir: dir, out: out, period: time.Hour}
	if err := s.resume(name); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestGoesOnFromItsCheckpoint(t *testing.T) {
	dir := t.TempDir()
	runUntil(t, dir, "lower-bound", "ply 23")
	if again := runUntil(t, dir, "lower-bound", "ply 23"); !strings.Contains(again, "by ply 23 (4 nodes so far)\nStopped") {
		t.Errorf("the second run did not take one node for each ply:\n%s", again)
	}
}

func TestSavesWhileItSearches(t *testing.T) {
	r, err := race.New(8 << 20)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	s := study{ctx: t.Context(), race: r, checkpoint: filepath.Join(t.TempDir(), "checkpoint"), period: time.Nanosecond}
	if wins, err := s.wins(start().position, race.By(25)); wins || err != nil {
		t.Fatalf("got %v, %v", wins, err)
	}
	if err := s.restore(); err != nil {
		t.Error(err)
	}
}

func TestCertifiesAWinAfterAnotherFirstMove(t *testing.T) {
	dir := t.TempDir()
	out := runUntil(t, dir, "first-moves", "X wins")
	if _, err := os.Stat(filepath.Join(dir, "1-1_1-9.cert")); err != nil || !strings.Contains(out, "X wins by ply 41 after [1-1 ") {
		t.Errorf("%v\n%s", err, out)
	}
}
