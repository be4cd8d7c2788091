package book

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

const fixture = "testdata/format-1.book"

func position(t testing.TB, moves string, rules game.Rules) game.Position {
	t.Helper()
	item, err := notation.Parse(moves, notation.Options{Rules: &rules})
	if err != nil {
		t.Fatal(err)
	}
	return item.Position()
}

func fixtureData(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestReadsFormat1(t *testing.T) {
	b, err := Open(fixture)
	if err != nil {
		t.Fatal(err)
	}
	if b.Len() != 12 || b.Root() != position(t, "5-5 5-1", game.Standard) {
		t.Errorf("%d positions from %s", b.Len(), notation.FormatPosition(b.Root()))
	}
	// This is a mirror image of the root.
	p := position(t, "5-5 5-9", game.Standard)
	page, ok := b.Page(p)
	if !ok || len(page.Rows) != 6 || page.Nodes != 58_000 {
		t.Fatalf("%+v", page)
	}
	if best := page.Rows[0]; best.Move.String() != "9-9" || len(best.Line) != 4 || best.Nodes != 41_000 || math.Abs(best.Expected-0.6058) > 1e-4 {
		t.Errorf("the best move is %+v", best)
	}
	if _, ok := b.Page(position(t, "5-5 5-1", game.CodinGame)); ok {
		t.Error("it answers for other rules")
	}
}

func TestRefusesEveryCutAndEveryChangedByte(t *testing.T) {
	data := fixtureData(t)
	for i := range len(data) {
		changed := []byte(data)
		changed[i] ^= 1 << (i % 8)
		for _, damaged := range []string{data[:i], string(changed)} {
			if _, err := Parse(damaged); err == nil {
				t.Fatalf("damage at byte %d passed", i)
			}
		}
	}
}

func withChecksum(data string) string {
	return string(binary.BigEndian.AppendUint64([]byte(data), xxhash.Sum64String(data)))
}

func TestRefusalsNameTheCause(t *testing.T) {
	data := fixtureData(t)
	body := data[:len(data)-checksumSize]
	for cause, content := range map[string]string{
		"not a book":   "position\tbest\n",
		"has format 2": strings.Replace(data, "1", "2", 1),
		"line ends":    strings.ReplaceAll(data, "\n", "\r\n"),
		"cut short":    data[:100],
		"damaged":      withChecksum(body[:len(body)-1]),
		"is damaged":   withChecksum(body + strings.Repeat("\x00", valuesAt)),
	} {
		path := filepath.Join(t.TempDir(), "my.book")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("want %q: %v", cause, err)
		}
	}
}

func bookOf(t *testing.T, p game.Position, entry Entry) *Book {
	t.Helper()
	var data bytes.Buffer
	canonical, _ := p.Canonical()
	if err := Write(&data, p, map[game.Position]*Entry{canonical: &entry}); err != nil {
		t.Fatal(err)
	}
	b, err := Parse(data.String())
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestARecordThatDoesNotFitItsPositionIsAMiss(t *testing.T) {
	p := game.Start(game.Standard)
	if page, ok := bookOf(t, p, Entry{Values: make([]Value, 14)}).Page(p); ok {
		t.Errorf("%+v", page)
	}
}

func TestCountsOfNodesSurviveBeingWrittenAgain(t *testing.T) {
	for nodes := uint64(1); nodes < 1<<42; nodes += nodes/7 + 1 {
		kept := unpackNodes(packNodes(nodes))
		if math.Abs(float64(kept)/float64(nodes)-1) > 0.11 || unpackNodes(packNodes(kept)) != kept {
			t.Errorf("%d comes back as %d, and then as %d", nodes, kept, unpackNodes(packNodes(kept)))
		}
	}
}
