package notation

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
)

const (
	exampleDiagram = "... ... ...\n... ... ...\n... ... .o.\n\n... ..x ...\n... ... ...\n... ... ...\n\n... ... ...\n... x.. ...\n... ... ...\n"
	exampleState   = "000000000000000000000000020000000000001000000000000000000000000000100000000000000000000000230"
	// wonCentre has X sent to the centre board, which O has won.
	wonCentre = "5-5 5-1 1-5 5-2 2-5 5-3 3-5"
)

var exampleField = strings.Repeat(".,", 25) + "1," + strings.Repeat(".,", 6) + "0," + strings.Repeat(".,", 33) + "0" + strings.Repeat(",.", 14)

// examples are the game 5-3 3-8 8-4, or the position after it, in every notation.
var examples = []struct {
	text     string
	notation Notation
	rules    string
	byName   bool
}{
	{"5-3 3-8 8-4", Native, "original", false},
	{"1. 5-3 3-8 2. 8-4 *", Native, "original", false},
	{"1.5-3 1...3-8?! 2.8-4 $2", Native, "original", false},
	{"1) 5-3 3-8 2) 8-4", Native, "original", false},
	{"5 – 3 3 - 8 8 — 4 ½–½", Native, "original", false},
	{`["5-3", "3-8", "8-4"]`, Native, "original", false},
	{"(5-3) (3-8) (8-4)", Native, "original", false},
	{"START 5–3;3‑8,\t8−4 # why not", Native, "original", false},
	{"[RULES “STANDARD-BOTH”] 5-3 3-8 8-4", Native, "standard-both", false},
	{"5-3 3-8 8-4 1-0\n[Rules codingame]", Native, "codingame", false},
	{example, Native, "standard", false},
	{`"` + strings.ToUpper(example) + ` CODINGAME"`, Native, "codingame", false},
	{strings.ReplaceAll(example, "...", "…") + "\toriginal", Native, "original", false},
	{"[Rules \"original\"]\n" + example, Native, "original", false},
	{"[Position \"5-3\"]\n1... 3-8 2. 8-4", Native, "original", false},
	{`{"position": "` + example + `", "rules": "codingame"}`, Native, "codingame", false},
	{"3 5, 2 7, 7 3", CodinGame, "codingame", false},
	{"3 5 2 7 7 3", CodinGame, "codingame", true},
	{"(3 5) (2 7) (7 3)", CodinGame, "codingame", false},
	{"-1 -1\n3 5\n2 7\n7 3", CodinGame, "codingame", false},
	{"3 5 good luck, have fun\n2 7 0.53\n7 3 12000 rollouts", CodinGame, "codingame", false},
	{"3 5\n2\n0 6\n2 7\n2 7\n7 3\n1\n4 0", CodinGame, "codingame", false},
	{`{"frames":[{"agentId":-1},{"agentId":1,"stdout":"3 5 hi\n"},{"agentId":0,"stdout":"2 7\n"},{"agentId":1,"stdout":"7 3\n"}]}`, CodinGame, "codingame", false},
	{`{"outputs":{"0":[null,"3 5",null,"7 3",null],"1":[null,null,"2 7",null,"7 3"]}}`, CodinGame, "codingame", false},
	{"38 25 66", "index", "standard", false},
	{exampleState, "utttai", "standard", false},
	{"X38O25x66", "utttai", "standard", false},
	{"https://uttt.ai/init?actions=x38o25x66", "utttai", "standard", false},
	{"https://uttt.ai/init?state=" + exampleState, "utttai", "standard", false},
	{"evaluatedState{" + exampleState + " 9 4 1 4} evaluatedActions{2 27 5 2 1 2,2 28 4 2 0 2}", "utttai", "standard", false},
	{"C/NE ne/s S/W", "compass", "original", false},
	{"f6 h7 d2", Grid, "original", false},
	{"f4 h3 d8", "grid-top", "original", true},
	{"[PlayerX \"A\"]\n1. E3! C8/ 2. H4%", "letter", "original", false},
	{"53 38 84", "digits", "original", true},
	{"59 92 24", "numpad", "original", true},
	{"(4,2) (2,7) (7,3)", "digits0", "original", true},
	{"[4, 2, 7, 3]", "openspiel", "standard", false},
	{`HistoryString() = "4, 2, 7, 3"`, "openspiel", "standard", false},
	{"Choose local board 4\nLocal board 4: x(0,2)\nLocal board 2: o(2,1)\nLocal board 7: x(1,0)", "openspiel", "standard", false},
	{"game: ultimate_tic_tac_toe\nHistory() = []\naction: 4\naction: 2\naction: 7\naction: 3", "openspiel", "standard", false},
	{exampleDiagram + "\nCurrent player: 1\nForced board: 3", "diagram", "standard", false},
	{"to move: O   next board: 3   moves: 3\n" + strings.ToUpper(exampleDiagram) + "macro:\n...\n...\n...", "diagram", "codingame", false},
	{"place_move 5 3, place_move 7 2\nplace_move 3 7", "riddles", "standard", false},
	{"update game field " + exampleField + "\nupdate game macroboard .,.,.,-1,.,.,.,.,.", "riddles", "standard", false},
	{"update game field " + strings.NewReplacer(".", "0", "0", "2").Replace(exampleField) + " update game macroboard 0,0,0,-1,0,0,0,0,0", "riddles", "standard", false},
	{"ec ch hd", "ultimattt", "standard", false},
	{"O;...@.....;" + strings.ToUpper(example[:89]), "ultimattt", "standard", false},
	{"9/9/7o1/5x3/9/9/9/3x5/9 o 2 d2", Motors, "standard", false},
	{"position startpos moves f6 h7 d2", Motors, "standard", false},
	{"position fen 9/9/9/5x3/9/9/9/9/9 o 1 f6 moves h7 d2", Motors, "standard", false},
	{`"            X                               x                            o       "`, Motors, "standard", false},
	{"            X                               x                            o       ", Motors, "standard", false},
	{"9/9/7O1/5X3/9/9/9/3X5/9 O 4", "ufen", "standard", false},
	{"9/9/7o1/9/2x6/9/9/3x5/9 o 3", "bttt", "standard", false},
	{"B2c3 C3b1 B1a2", "bttt", "standard", false},
	{"[Event \"web\"]\n1. B2c1 C1b3 2. B3a2", "bttt-top", "standard", false},
	{"1,1;2,0 2,0;1,2 1,2;0,1", "socialgorithm", "standard", false},
}

func TestEveryNotationReadsTheExample(t *testing.T) {
	for _, c := range examples {
		choices := []Notation{c.notation, Auto}
		if c.byName {
			choices = choices[:1]
		}
		for _, n := range choices {
			item, err := Parse(c.text, Options{Notation: n})
			if got := FormatPosition(item.Position()); err != nil || got != example+" "+c.rules || item.Notation != c.notation {
				t.Errorf("%q with notation %q: read %s as %s, error %v", c.text, n, got, item.Notation, err)
			}
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "there is no move or position here",
		"1-0":                                "there is no move or position here",
		"hello":                              `cannot read "hello": the notation is not known`,
		"5-3 3-7 3-5":                        "ply 3: 3-5 is not allowed, X was sent to board 7",
		"5-5 5-5":                            "ply 2: 5-5 is not allowed, that cell is taken",
		"5-0":                                "board and cell are each 1 to 9",
		"5-5 5-10":                           `ply 2: "5-10" is not a move such as 5-3`,
		"5-5 \x1b[2J":                        `ply 2: "\x1b" is not a move`,
		"5-5\n5-1\n2-2":                      "line 3: ply 3: 2-2 is not allowed",
		"f6 h7 e5":                           "ply 3: e5 (5-5) is not allowed, X was sent to board 8 (read as grid notation)",
		"[4, 4, 4]":                          "that cell is taken (read as openspiel notation)",
		"x38x25":                             "ply 2: x25 (3-8) is not allowed, it is O's turn",
		"5-5 5-1 (4-4)":                      "ply 2, in a variation: 4-4 is not allowed",
		"5-5 (5-1":                           "never closed",
		"5-5 5-1)":                           "closes no variation",
		"5-5 {oops":                          "a comment opened with { is never closed",
		"[X \"oops\n5-5":                     "does not end in",
		`[Rules "chess"] 5-5`:                `unknown rules "chess"`,
		`[Position "9/9/9/9 x -"]`:           "the Position tag: a position has 9 boards",
		"5-5 1-0 5-1":                        "more than one",
		wonCentre + " 1-1 5-5":               "ply 8: 1-1 is not allowed, O was sent to board 5; that is under original rules, and under standard: ply 9",
		example[10:]:                         "9 boards joined by /, and this has 8",
		example[1:]:                          "board 1 has 8 cells, not 9",
		"q" + example[1:]:                    "board 1, cell 1: 'q' is not x, o or a dot",
		example[:89]:                         "lacks the side to move and the forced board",
		example[:89] + " z 4":                `the side to move is "z"`,
		example[:89] + " o 0":                `the forced board is "0", not 1 to 9 or -`,
		example + " chess":                   `unknown rules "chess"`,
		example + " standard extra":          `unexpected "extra"`,
		"xxxooo..." + example[9:]:            "board 1 has a line for each side",
		exampleState[1:]:                     "93 digits, and this has 92",
		"9/9/9/9/9/9/9/9/8 X 0":              "row 9 has 8 cells",
		"9/9/9/9/9/9/9/9/9 x 1 e5":           "that cell is empty",
		exampleDiagram + "Forced board: 4":   "only if it is counted from 1",
		"[4, 2, 7] [4, 4, 0]":                "several lists",
		"0 0 1 2 0 0 0 1 0":                  "the notation is not known",
		`{"board": [1, 2]}`:                  "does not hold 81 cells",
		exampleDiagram[12:]:                  "9 rows, and this has 8",
		"update game field " + exampleField:  "lacks its line",
		"-1 -1\n1\n4 4\n3 3\n1\n0 0":         "lacks its own moves",
		`{"position": 3}`:                    `"position" cannot be a JSON number`,
		"\x7fELF\x00\x00\x00\x00":            "not a text file",
		"5-5" + strings.Repeat(" (5-5", 101): "nested deeper than the limit of 100",
	} {
		if _, err := Parse(text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func TestAmbiguousMovesNameBothReadings(t *testing.T) {
	for text, names := range map[string][]string{
		"3 5 2 7 7 3": {"codingame (5-3 3-8 8-4)", "openspiel ("},
		"53 38 84":    {"digits (5-3", "digits0 (6-4"},
		"e3":          {"grid (8-2)", "letter (5-3)"},
	} {
		_, err := Parse(text, Options{})
		for _, want := range append(names, "--notation") {
			if !errors.Is(err, errAmbiguous) || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: error %v, want it to name %q", text, err, want)
			}
		}
	}
}

func TestShapeMirrorsAndTagsSettleDoubts(t *testing.T) {
	for text, want := range map[string]Notation{
		"e5": Grid, "a1": Grid, `[X "A"] e3`: Grid, `[PlayerX "A"] e3`: "letter",
		"59 95": "digits", "04 40": "digits0", "36 0 4": "index", "4 2 7": "openspiel",
	} {
		if got := mustParse(t, text, Options{}).Notation; got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestWhichRulesApply(t *testing.T) {
	const sentToWonBoard = "....x..../....x..../....x..../........./ooo.x..../........./........./........./......... o 5"
	fallBackToDefault := Options{DefaultRules: game.StandardBoth}
	for _, c := range []struct {
		text    string
		opts    Options
		want    game.Rules
		warning string
	}{
		{example + " standard", Options{Rules: new(game.CodinGame)}, game.CodinGame, ""},
		{`[Rules "nonsense"] 5-5`, Options{Rules: new(game.CodinGame)}, game.CodinGame, ""},
		{`[Rules "original"] [Position "` + example + ` standard"]`, Options{}, game.Original, "the Rules tag holds"},
		{`[Position "` + example + `"] 4-4`, fallBackToDefault, game.Standard, ""},
		{"ec", fallBackToDefault, game.Standard, ""},
		{"start", fallBackToDefault, game.StandardBoth, ""},
		{"start", Options{Notation: CodinGame}, game.Original, ""},
		{"position startpos moves e5", Options{Notation: Grid}, game.Standard, ""},
		{"C/C", fallBackToDefault, game.StandardBoth, ""},
		{wonCentre + " 1-1", Options{}, game.Standard, "impossible under original: ply 8"},
		{wonCentre + " 5-9", Options{DefaultRules: game.Standard}, game.Original, "impossible under standard"},
		{sentToWonBoard, Options{}, game.Original, "impossible under standard"},
	} {
		item := mustParse(t, c.text, c.opts)
		if got := item.Start.Rules(); got != c.want || mentions(item.Warnings, c.warning) != (c.warning != "") {
			t.Errorf("%q: %s rules, warnings %q; want %s, %q", c.text, got, item.Warnings, c.want, c.warning)
		}
	}
	for text, opts := range map[string]Options{
		wonCentre + " 1-1":                         {Rules: new(game.Original)},
		`[Rules "original"] ` + wonCentre + " 1-1": {},
		sentToWonBoard + " standard":               {},
	} {
		if _, err := Parse(text, opts); err == nil {
			t.Errorf("%q: stated rules gave way to others", text)
		}
	}
}

func TestRemarks(t *testing.T) {
	const xHasWon = "xxx....../xxx....../xxx....../oo......./oo......./oo......./oo......./........./......... o - standard"
	for text, want := range map[string]string{
		"f6 h7 d2":                         "read as grid notation, under original rules (the default)",
		example:                            "assumed standard rules",
		example[:89] + " x -":              "impossible mark counts: no game reaches 2 x and 1 o with x to move",
		`[Position "` + xHasWon + `"] 0-1`: "the recorded result 0-1 contradicts the board",
		`[Result "1-0"] 5-5 0-1`:           "the Result tag says 1-0",
		"History() = [4]":                  "chooses a board but no cell",
		exampleDiagram:                     "taken to be free",
		"Club final, round 2\n5-5":         "line 1 was skipped as a title",
		`{"outputs":{"0":["4 4"],"1":[null,"4 4"]}}`: "ply 2: the last move",
	} {
		if item := mustParse(t, text, Options{}); !mentions(slices.Concat(item.Notes, item.Warnings), want) {
			t.Errorf("%q: notes %q, warnings %q; want %q", text, item.Notes, item.Warnings, want)
		}
	}
	for _, text := range []string{"start", "5-5 1-0", xHasWon} {
		if item := mustParse(t, text, Options{}); item.Notes != nil || item.Warnings != nil {
			t.Errorf("%q: notes %q, warnings %q; want none", text, item.Notes, item.Warnings)
		}
	}
}

func TestParseMoves(t *testing.T) {
	p := mustParse(t, example, Options{}).Start
	for _, c := range []struct {
		text        string
		given, want Notation
	}{{"4-5", Auto, Native}, {"4-5", Grid, Native}, {"b5", Auto, Grid}, {"d5", Auto, "letter"}, {"4 1 hello", CodinGame, CodinGame}} {
		moves, n, err := ParseMoves(p, c.text, c.given)
		if err != nil || n != c.want || !slices.Equal(moves, []game.Move{game.NewMove(3, 4)}) {
			t.Errorf("%q: %v in %s, %v; want 4-5 in %s", c.text, moves, n, err, c.want)
		}
	}
	for _, text := range []string{"4-5 1-1", "4-5 1-0 5-5", "d5"} {
		if moves, _, err := ParseMoves(p, text, Grid); err == nil {
			t.Errorf("%q reads as %v", text, moves)
		}
	}
}

func BenchmarkParsePosition(b *testing.B) {
	for b.Loop() {
		if _, err := ParsePosition(example + " standard"); err != nil {
			b.Fatal(err)
		}
	}
}
