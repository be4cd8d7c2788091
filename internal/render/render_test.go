package render

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// X has won board 1, O board 2, and board 3 is tied. X is sent to board 5.
const samplePosition = "xxxo...../ooox...../xoxxoooxx/........./o...x..../........./........./........./......... x 5 original"

func value(lower, upper solver.Score, expected float64) solver.Value {
	return solver.Value{Bounds: solver.Bounds{Lower: lower, Upper: upper}, Expected: expected}
}

func estimate(expected float64) solver.Value {
	return solver.Value{Bounds: solver.Unbounded(), Expected: expected}
}

// sampleAnalysis has a move with each kind of value. The values are made up.
func sampleAnalysis(t testing.TB) *solver.Analysis {
	t.Helper()
	p, err := notation.ParsePosition(samplePosition)
	if err != nil {
		t.Fatal(err)
	}
	values := []solver.Value{
		value(solver.WinIn(7), solver.WinIn(7), 1),
		value(solver.WinIn(21), solver.WinIn(0), 1),
		value(0, solver.WinIn(0), 0.75),
		estimate(0.631234),
		value(0, 0, 0.5),
		value(solver.LossIn(0), 0, 0.25),
		value(solver.LossIn(12), solver.LossIn(12), 0),
	}
	a := &solver.Analysis{Position: p, Value: values[0], Depth: 9, Nodes: 1234567, Time: 1500 * time.Millisecond}
	for i, move := range p.Moves() {
		a.Moves = append(a.Moves, solver.MoveValue{Move: move, Value: values[i], Line: []game.Move{move}})
	}
	a.Moves[0].Line = append(a.Moves[0].Line, game.NewMove(1, 8))
	a.Line = a.Moves[0].Line
	return a
}

func TestReport(t *testing.T) {
	const want = `┌─ 1 X won ─┬─ 2 O won ─┬─ 3 tied ──┐
│  X  X  X  │  O  O  O  │  x  o  x  │
│  o  ·  ·  │  x  ·  ·  │  x  o  o  │
│  ·  ·  ·  │  ·  ·  ·  │  o  x  x  │
├─ 4 ───────┼─ 5 play ──┼─ 6 ───────┤
│  ·  ·  ·  │ (o)[*] +  │  ·  ·  ·  │
│  ·  ·  ·  │  +  x  +  │  ·  ·  ·  │
│  ·  ·  ·  │  +  +  +  │  ·  ·  ·  │
├─ 7 ───────┼─ 8 ───────┼─ 9 ───────┤
│  ·  ·  ·  │  ·  ·  ·  │  ·  ·  ·  │
│  ·  ·  ·  │  ·  ·  ·  │  ·  ·  ·  │
│  ·  ·  ·  │  ·  ·  ·  │  ·  ·  ·  │
└───────────┴───────────┴───────────┘
X to move in board 5, original rules
` + samplePosition + `

Verdict    X wins in 7 plies
Best move  5-2
Line       5-2 2-9
Search     depth 9, 1,234,567 nodes, 1.5s

X plays  Proved             Estimate  Line
5-2      win in 7           -         5-2 2-9
5-3      win in at most 21  -         5-3
5-4      no loss            ~75%      5-4
5-6      -                  ~63%      5-6
5-7      draw               -         5-7
5-8      no win             ~25%      5-8
5-9      loss in 12         -         5-9
`
	report := Report{Played: []game.Move{game.NewMove(4, 0)}}
	if got := report.Analysis(sampleAnalysis(t)); got != want {
		t.Errorf("got\n%s", got)
	}
	report.Style.Color = true
	colored := report.Analysis(sampleAnalysis(t))
	if plain := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, ""); colored == want || plain != want {
		t.Errorf("colour must be added, and nothing else:\n%s", colored)
	}
}

func TestVerdict(t *testing.T) {
	for want, v := range map[string]solver.Value{
		"X wins in 1 ply":                              value(solver.WinIn(1), solver.WinIn(1), 1),
		"O wins in at most 12 plies":                   value(solver.LossIn(0), solver.LossIn(12), 0),
		"Draw with best play":                          value(0, 0, 0.5),
		"X cannot force a win; 75% for O, not proved":  value(solver.LossIn(0), 0, 0.25),
		"X has at least a draw; 75% for X, not proved": value(0, solver.WinIn(0), 0.75),
		"X is better, 99%, not proved":                 estimate(0.9999),
		"O is better, 63%, not proved":                 estimate(0.37),
		"About level, 51% for X, not proved":           estimate(0.51),
	} {
		if got := Verdict(game.Start(game.Original), v); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRecord(t *testing.T) {
	const want = `{"position":"` + samplePosition + `","rules":"original","to_move":"x","status":"ongoing",` +
		`"result":"win","plies":7,"expected":1,"best":"5-2","pv":["5-2","2-9"],"depth":9,"nodes":1234567,"time_ms":1500,"moves":[` +
		`{"move":"5-3","result":"win","plies_at_most":21,"expected":1,"pv":["5-3"]},` +
		`{"move":"5-4","result":"no-loss","expected":0.75,"pv":["5-4"]},` +
		`{"move":"5-6","result":"unknown","expected":0.6312,"pv":["5-6"]}]}` + "\n"
	var record Record
	a := sampleAnalysis(t)
	for range 2 {
		record.Analysis(a)
		record.MoveValues(a.Moves[1:4])
		if got := string(record.Line()); got != want {
			t.Errorf("got %s", got)
		}
	}
	record.Object("empty", func() {})
	record.Moves("none", nil)
	if got := string(record.Line()); got != `{"empty":{},"none":[]}`+"\n" {
		t.Errorf("got %s", got)
	}
}

func TestEstimateNeverRoundsToAProof(t *testing.T) {
	if low, high := Expected(estimate(1e-9)), Expected(estimate(1-1e-9)); low <= 0 || high >= 1 {
		t.Errorf("got %v and %v", low, high)
	}
}

func FuzzUsersText(f *testing.F) {
	for _, text := range []string{"", "Zoë {\"a\\b\"} 🙂", "\x1b[2J\u009b1m\x00\x7f", "a\r\nb\tc\u2028", "\u202eevil", "\xff\xc3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var record Record
		record.String(text, text)
		line := record.Line()
		var decoded map[string]string
		valid := string([]rune(text))
		if err := json.Unmarshal(line, &decoded); err != nil || len(decoded) != 1 || decoded[valid] != valid {
			t.Errorf("%s gave %q, %v", line, decoded, err)
		}
		commands := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
		if strings.ContainsFunc(Safe(text)+string(line[:len(line)-1]), commands) {
			t.Errorf("a control character is left in %q or %q", Safe(text), line)
		}
	})
}

func TestSVG(t *testing.T) {
	var image struct {
		Title string   `xml:"title"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(Report{}.SVG(sampleAnalysis(t))), &image); err != nil {
		t.Fatal(err)
	}
	want := []string{"W7", "W≤21", "D/W", "~75%", "~63%", "D", "D/L", "~25%", "L12", "X wins in 7 plies", "X to move, original rules. Best move (framed): 5-2"}
	if image.Title != "X wins in 7 plies" || !slices.Equal(image.Texts[:len(want)], want) {
		t.Errorf("got %q", image)
	}
}

func TestLiveLineGivesWayToOutput(t *testing.T) {
	var screen bytes.Buffer
	live := &LiveLine{to: &screen, width: func() int { return 8 }}
	output := live.Around(&screen)
	live.Set("a long\x1b line")
	_, _ = output.Write([]byte("half"))
	live.Set("hidden")
	_, _ = output.Write([]byte(" done\n"))
	live.Set("next")
	live.Clear()
	if want := eraseLine + "a long\ufffd" + eraseLine + "half done\n" + eraseLine + "next" + eraseLine; screen.String() != want {
		t.Errorf("got %q, want %q", &screen, want)
	}
}

func TestOnlyTerminalsGetEscapes(t *testing.T) {
	var pipe bytes.Buffer
	getenv := func(string) string { return "" }
	NewLiveLine(&pipe, getenv).Set("progress")
	if StyleFor(&pipe, getenv).Color || pipe.Len() > 0 {
		t.Errorf("got colour, or %q", &pipe)
	}
}

func TestProgress(t *testing.T) {
	for want, progress := range map[string]Progress{
		"[######------------------]  25%  1,000 rows, about 31s left": {Done: 1000, Noun: "rows", Fraction: 0.25, Elapsed: 10 * time.Second},
		"[------------------------]   0%  0 rows":                     {Noun: "rows", Elapsed: 10 * time.Second},
		"7 rows in 10s": {Done: 7, Noun: "rows", Fraction: -1, Elapsed: 10 * time.Second},
	} {
		if got := progress.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	if got := Wrap("one two three\n  kept as it is", 8, ">"); got != "one two\n>three\n>  kept as it is" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkRecord(b *testing.B) {
	var record Record
	a := sampleAnalysis(b)
	for b.Loop() {
		record.Analysis(a)
		record.Line()
	}
}
