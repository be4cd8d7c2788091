package notation

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

// outline gives each item's line, and its moves, "position" or "error".
func outline(items []Item) string {
	var parts []string
	for _, item := range items {
		summary := movesOf(item)
		if item.Err != nil {
			summary = "error"
		} else if summary == "" {
			summary = "position"
		}
		parts = append(parts, fmt.Sprintf("%d: %s", item.Line, summary))
	}
	return strings.Join(parts, " | ")
}

func TestFilesAreCutIntoItems(t *testing.T) {
	longLine := strings.Repeat("x", textio.MaxLine+1)
	for name, c := range map[string]struct{ text, want string }{
		"nothing":                  {"\n# comment\n{a remark}\n", ""},
		"one bare game":            {"5-5 5-1\n\n1-2\n2-3\n", "1: 5-5 5-1 1-2 2-3"},
		"one game a line":          {"5-5 5-1\n5-5 5-5\nwhat is this\n5-3\n", "1: 5-5 5-1 | 2: error | 3: error | 4: 5-3"},
		"wrapped bare games":       {"5-5\n5-1\n\n5-5\n5-2\n", "1: 5-5 5-1 | 4: 5-5 5-2"},
		"results part games":       {"5-5 1-0 5-1 *\n1-1 0-1", "1: 5-5 | 1: 5-1 | 2: 1-1"},
		"numbers part games":       {"1. 5-5 5-1\n1. 1-1 1-2\n2. 2-3", "1: 5-5 5-1 | 2: 1-1 1-2 2-3"},
		"numbers bind lines":       {"1. 5-5 5-1\n2. 2-2", "1: error"},
		"variations bind lines":    {"5-5 5-1 (5-2\n2-2) 3-3", "1: error"},
		"tags part games":          {"[X \"a\"]\n5-5\n[X \"b\"]\n5-5 5-5\n[X \"c\"]\n\n[X \"d\"]\n1-1", "1: 5-5 | 3: error | 5: position | 7: 1-1"},
		"open comment":             {"[X \"a\"]\n5-5 {oops\n\n[X \"b\"]\n5-1 {fine\nso far} 1-1", "1: error | 4: 5-1 1-1"},
		"open comment, bare":       {"5-5 {oops\n5-1 {fine}\n5-2", "1: error | 2: 5-1 | 3: 5-2"},
		"open variation":           {"1. 5-5 (5-1 1-0\n1. 5-2 *", "1: error | 2: 5-2"},
		"prose inside a game":      {"1. 5-5 5-1\nsome words\n2. 1-1", "1: error"},
		"titles":                   {"Game 1\n5-5\n\nGame 2\n5-1", "2: 5-5 | 5: 5-1"},
		"titles above tags":        {"2024 final: Ann v Bo, 1-0\n=====\n[X \"a\"]\n5-5 *\nStart of game 2\n[X \"b\"]\n5-1", "3: 5-5 | 6: 5-1"},
		"a broken end is no title": {"[X \"a\"]\n1. 5-5 5-1\n2. oops 1-1\n\n[X \"b\"]\n5-1", "1: error | 5: 5-1"},
		"a column with a slip":     {"5-5\n5-1\n1-2\n2-3\n3-4\n4-6\n7-7\n7-1", "1: error"},
		"a column of openings":     {"1-1\n1-2\n1-3", "1: 1-1 | 2: 1-2 | 3: 1-3"},
		"colour codes":             {"\x1b[1;31m5-5\x1b[0m 5-1", "1: 5-5 5-1"},
		"a slip is no title":       {"5-5 oops 5-1\n5-1", "1: error | 2: 5-1"},
		"positions":                {example + "\nnot a position\n" + example[1:] + "\nstart\n5-5", "1: position | 2: error | 3: error | 4: position | 5: 5-5"},
		"diagrams":                 {exampleDiagram + "\n" + exampleDiagram, "1: position | 13: position"},
		"turns of riddles":         {strings.Repeat("update game field "+exampleField+"\nupdate game macroboard .,.,.,-1,.,.,.,.,.\naction move 1\n", 2), "1: position | 4: position"},
		"JSON list":                {"[\n {\"position\": \"start\", \"a\": \"}\\\"\"},\n {\"id\": 1},\n {\"position\":\n\"5-5\"}\n]", "2: position | 3: error | 4: 5-5"},
		"JSON Lines":               {"{\"position\": \"5-5\"}\n{\"position\": \n{\"position\": \"5-1\"}", "1: 5-5 | 2: error | 3: 5-1"},
		"earlier games settle it":  {"59 91\n53 38 84", "1: 5-9 9-1 | 2: 5-3 3-8 8-4"},
		"an early slip":            {"5-5\n5-1\n2-2\n2-3", "1: error"},
		"a wrapped game's slip":    {"5-5 5-1 1-2\n2-3 4-4", "1: error"},
		"a game's prefixes":        {"5-5\n5-5 5-1\n5-5 5-1 1-5\n5-5 5-1 1-5 5-2", "1: 5-5 | 2: 5-5 5-1 | 3: 5-5 5-1 1-5 | 4: 5-5 5-1 1-5 5-2"},
		"a notation a line":        {"5-5 5-1\nC/C C/N\nf6 h7 d2\noops", "1: 5-5 5-1 | 2: 5-5 5-2 | 3: 5-3 3-8 8-4 | 4: error"},
		"a list a line":            {"[4, 2, 7, 3]\n[0, 1, 3]", "1: 5-3 3-8 8-4 | 2: 1-2 2-4"},
		"bad rows keep places":     {example + "\nwhat?\n12 oops\n" + example, "1: position | 2: error | 3: error | 4: position"},
		"prose is one error":       {"Dear all,\nbe\nquiet\n12\nthanks", "2: error"},
		"remarks":                  {"5-5 [a good start]\n[and then]\n5-1 (only move) 1-2 1-0 [nice game]", "1: 5-5 5-1 1-2"},
		"only a remark":            {"[some remark]", "1: error"},
		"a tag among moves":        {"5-5 [Rules standard] 5-1", "1: 5-5 5-1"},
		"tags without quotes":      {"[Event a]\n5-5\n[Event b]\n5-1\n\n[Site c]\n1-1", "1: 5-5 | 3: 5-1 | 6: 1-1"},
		"captions above":           {"O to move\n" + exampleDiagram + "O to move\n" + exampleDiagram, "1: position | 13: position"},
		"long line":                {"5-5\n" + longLine + "\n5-1", "1: 5-5 | 2: error | 3: 5-1"},
		"long game":                {"1. 5-5\n" + strings.Repeat("{"+longLine[:1<<19]+"}\n", 9) + "1. 5-1", "1: error | 11: 5-1"},
	} {
		if got := outline(readAll(c.text, Options{})); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestManyBareGames(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var lines []string
	for range 300 {
		g := randomGame(random, game.Start(game.Original), game.MaxPlies)
		lines = append(lines, Native.FormatMoves(g.Start, g.Moves()))
	}
	items := readAll(strings.Join(lines, "\n"), Options{})
	if !slices.EqualFunc(items, lines, func(item Item, line string) bool { return movesOf(item) == line }) {
		t.Errorf("%d games read as %d others", len(lines), len(items))
	}
}

func TestAGameReadsTheSameHoweverItIsSaved(t *testing.T) {
	encoded := func(text string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	g := randomGame(rand.New(rand.NewPCG(5, 6)), game.Start(game.Standard), 60)
	for _, f := range formats {
		bare, _, _ := f.name.Convert(g)
		for _, clean := range []string{bare + "\n", f.name.FormatGame(g)} {
			opts := Options{Rules: new(game.Standard)}
			want := mustParse(t, clean, opts)
			saved := map[string]string{
				"byte-order mark": "\ufeff" + clean,
				"UTF-16":          encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
				"Windows-1252":    encoded(charmap.Windows1252.NewEncoder().String(strings.ReplaceAll(clean, "-", "–"))),
				"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
				"tabs":            strings.ReplaceAll(clean, " ", "\t"),
				"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
				"dashes":          strings.ReplaceAll(clean, "-", "—"),
				"blank lines":     "\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
				"title":           "Game 3 of the 2024 final (Ann – Bo)\n" + clean,
				"upper case":      strings.ToUpper(clean),
			}
			for how, text := range saved {
				if items := readAll(text, opts); len(items) != 1 || items[0].Err != nil || items[0].Position() != want.Position() {
					t.Errorf("%s with %s: %s", f.name, how, outline(items))
				}
			}
		}
	}
}

func TestLimitsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"5-5 {" + strings.Repeat("a remark\n", 5000) + "} 5-1":                 "limit of 1,000 lines",
		"5-5 {" + strings.Repeat("\n", 200_000) + "} 5-1":                      "limit of 1,000 lines",
		"1. 5-5 {oops\n" + strings.Repeat("x", 33*textio.MaxLine) + "\n1. 5-1": "the rest of the file was not read",
	} {
		if items := readAll(text, Options{}); !slices.ContainsFunc(items, func(item Item) bool { return item.Err != nil && strings.Contains(item.Err.Error(), want) }) {
			t.Errorf("%.20q: no error with %q in %s", text, want, outline(items))
		}
	}
}

func TestAFailedReadIsAnItem(t *testing.T) {
	failure := errors.New("disk on fire")
	items := slices.Collect(Read(io.MultiReader(strings.NewReader("start\n"), iotest.ErrReader(failure)), Options{}))
	if got := outline(items); got != "1: position | 2: error" || !strings.Contains(items[1].Err.Error(), failure.Error()) {
		t.Errorf("got %s", got)
	}
}

func TestAPositionIsYieldedBeforeMoreIsRead(t *testing.T) {
	rest := strings.NewReader("start\n")
	for item := range Read(io.MultiReader(strings.NewReader(example+"\n"), rest), Options{}) {
		if item.Err != nil || rest.Len() == 0 {
			t.Errorf("error %v, with %d bytes left", item.Err, rest.Len())
		}
		break
	}
}
