package notation

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// FuzzRead checks that any text gives errors or legal games, in messages safe
// for a terminal, and that what was read survives being written.
func FuzzRead(f *testing.F) {
	for _, c := range examples {
		f.Add(c.text, uint8(0))
	}
	f.Add("Title\n[X \"a\"]\n1. 5-5 {b} (5-1?? 1-1 (1-2)) 5-1 1-0", uint8(1))
	pasted, _ := filepath.Glob("../positions/cases/pasted/*")
	for _, path := range pasted {
		text, _ := os.ReadFile(path)
		f.Add(string(text), uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		var opts Options
		if choice > 0 {
			opts.Notation = formats[int(choice-1)%len(formats)].name
		}
		for _, item := range readAll(text, opts) {
			messages := slices.Concat(item.Notes, item.Warnings)
			if item.Err != nil {
				messages = append(messages, item.Err.Error())
			} else {
				checkSurvivesWriting(t, item)
			}
			if strings.ContainsFunc(strings.Join(messages, ""), unicode.IsControl) || item.Line < 1 {
				t.Errorf("line %d, messages %q", item.Line, messages)
			}
		}
	})
}

func checkSurvivesWriting(t *testing.T, item Item) {
	t.Helper()
	text := item.Notation.FormatGame(item.Game)
	again := mustParse(t, text, Options{})
	if again.Start != item.Start || !reflect.DeepEqual(again.Moves(), item.Moves()) || item.Notation.FormatGame(again.Game) != text {
		t.Errorf("%q reads back as %q", text, item.Notation.FormatGame(again.Game))
	}
}

func FuzzParseMoves(f *testing.F) {
	for _, c := range examples {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, n := range []Notation{Auto, CodinGame} {
			p := game.Start(game.Standard)
			moves, _, _ := ParseMoves(p, text, n)
			for _, m := range moves {
				if err := p.Check(m); err != nil {
					t.Fatalf("%s: %v", m, err)
				}
				p.Play(m)
			}
		}
	})
}
