package batch

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	threeFields = "........./........./........./........./..x....../........./........./........./......... o 3"
	native      = threeFields + " original"
)

func readRows(text string, opts notation.Options) []Row {
	return slices.Collect(Reader{Notation: opts, Column: PositionColumn}.Rows("in", strings.NewReader(text), false))
}

func TestRows(t *testing.T) {
	const bad = "bad"
	codinGame := game.CodinGame
	tests := []struct {
		name, text string
		opts       notation.Options
		want       []string
	}{
		{name: "lines", text: "# all\n" + native + "\n\n5-3 9-9\n" + threeFields, want: []string{native, bad, threeFields + " standard"}},
		{name: "game file", text: "[Rules \"standard\"]\n\n1. 5-3 *\n", want: []string{threeFields + " standard"}},
		{name: "any case", text: "Openings\nPOSITION;Id\n" + strings.ToUpper(native) + ";1\n", want: []string{native}},
		{name: "guarded moves", text: "position,id\n'5-3,1\n,2\n", want: []string{native, bad}},
		{name: "rules column", text: "position,Rules\n5-3,Standard\n" + threeFields + ",original\n5-3,\n5-3,chess\n", want: []string{threeFields + " standard", native, native, bad}},
		{name: "chosen rules", text: "position,rules\n5-3,standard\n", opts: notation.Options{Rules: &codinGame}, want: []string{threeFields + " codingame"}},
		{name: "JSON", text: `[{"Position":["5-3"]},{"fen":"5-3"}]`, want: []string{native, bad}},
		{name: "replay", text: `{"frames":[{"agentId":-1},{"agentId":0,"stdout":"3 5\n"}]}`, want: []string{threeFields + " codingame"}},
	}
	for _, test := range tests {
		var got []string
		for _, row := range readRows(test.text, test.opts) {
			if row.Err != nil {
				got = append(got, bad)
			} else {
				got = append(got, notation.FormatPosition(row.Position))
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTableWithoutTheColumnSaysSo(t *testing.T) {
	rows := readRows("id,fen\na,"+native+"\n", notation.Options{})
	if len(rows) == 0 || rows[0].Err == nil || !strings.Contains(rows[0].Err.Error(), "header with a position column") {
		t.Errorf("got %+v", rows)
	}
}

func TestTypedMovesAreAnsweredLineByLine(t *testing.T) {
	reader, writer := io.Pipe()
	defer writer.Close()
	go func() { _, _ = io.WriteString(writer, "5-3\n") }()
	for row := range (Reader{Column: PositionColumn}).Rows("-", reader, true) {
		if row.Err != nil || notation.FormatPosition(row.Position) != native {
			t.Errorf("got %+v", row)
		}
		break
	}
}

func write(t *testing.T, layout Layout, rows []Row) string {
	t.Helper()
	var out bytes.Buffer
	pipeline := Pipeline{Solve: byMinimax, Request: solver.Request{Goal: solver.GoalMoves}}
	if err := pipeline.Run(t.Context(), slices.Values(rows), NewWriter(&out, layout)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryFormatReadsBack(t *testing.T) {
	rows := endgames(20)
	for i := range rows {
		rows[i].File, rows[i].ID = "#a b.csv", "=1,\"2\""
		rows[i].Input = []table.Field{{Name: "Result", Text: "a\tb\n  c\x1b[2J"}, {Name: "rules", Text: "none"}}
	}
	rows[3] = Row{File: "f", Line: 4, ID: "x", Err: errors.New("bad, \"very\""), Unread: "5-3 9-9"}
	for _, format := range Formats() {
		text := write(t, Layout{Format: format, Moves: true}, rows)
		back := readRows(text, notation.Options{})
		if len(back) != len(rows) || strings.Contains(text, "\x1b") {
			t.Fatalf("%s: %d rows from\n%s", format, len(back), text)
		}
		for i, row := range back {
			if row.Position != rows[i].Position || row.ID != rows[i].ID || (row.Err != nil) != (i == 3) {
				t.Fatalf("%s: row %d came back as %+v", format, i+1, row)
			}
			if row.Err == nil {
				analysis, _ := byMinimax(t.Context(), row.Position, solver.Request{})
				if agreement, reason := (&Answer{Row: row, Analysis: analysis}).Check(); agreement != Agrees {
					t.Errorf("%s: row %d: %q %s", format, i+1, agreement, reason)
				}
			}
		}
	}
}

func TestOtherColumnsAreCarried(t *testing.T) {
	position := notation.FormatPosition(endgames(1)[0].Position)
	rows := readRows(`{"id":1,"position":"`+position+`","Note":"@a","best":[1]}`+"\n"+`{"position":"`+position+`","late":2}`, notation.Options{})
	for format, parts := range map[string][]string{
		JSON: {`"id":"1","input":{"Note":"@a","best":[1]},"position"`, `"input":{"late":2}`},
		CSV:  {",error,Note,input_best,more_input\n", ",'@a,[1],\n", `,,,"{""late"":2}"`},
	} {
		text := write(t, Layout{Format: format}, rows)
		for _, part := range parts {
			if !strings.Contains(text, part) {
				t.Errorf("%s lacks %q:\n%s", format, part, text)
			}
		}
	}
}

func TestCheck(t *testing.T) {
	winIn7 := exactly(solver.WinIn(7))
	winBy9 := solver.Bounds{Lower: solver.WinIn(9), Upper: solver.WinIn(1)}
	noWin := solver.Bounds{Lower: solver.LossIn(2)}
	tests := []struct {
		proved        solver.Bounds
		column, claim string
		want          Agreement
	}{
		{winIn7, "Result", " WIN ", Agrees},
		{winIn7, "result", "no-loss", Agrees},
		{winIn7, "result", "1-0", Agrees},
		{winIn7, "result", "0-1", Disagrees},
		{winIn7, "result", "draw", Disagrees},
		{winIn7, "result", "wni", Disagrees},
		{winIn7, "result", "unknown", NoClaim},
		{winIn7, "result", "", NoClaim},
		{winIn7, "plies", "7.0", Agrees},
		{winIn7, "plies", "9", Disagrees},
		{winIn7, "plies", "300", Disagrees},
		{winBy9, "plies", "7", Unconfirmed},
		{winBy9, "plies", "11", Disagrees},
		{exactly(0), "plies", "0", Agrees},
		{exactly(0), "plies", "4", Disagrees},
		{noWin, "result", "draw", Unconfirmed},
		{noWin, "wins", "no", Agrees},
		{noWin, "wins", "Yes", Disagrees},
		{winIn7, "moves", "5-5:W7", Agrees},
		{winIn7, "moves", "5-5:D", Disagrees},
		{winIn7, "moves", "5-5:W7 1-1:W7", Disagrees},
		{winIn7, "moves", "5-5 5-1", NoClaim},
	}
	for _, test := range tests {
		value := solver.Value{Bounds: test.proved}
		a := Answer{
			Row:      Row{Input: []table.Field{{Name: test.column, Text: test.claim}}},
			Analysis: solver.Analysis{Position: game.Start(game.Original), Value: value, Moves: []solver.MoveValue{{Move: game.NewMove(4, 4), Value: value}}},
		}
		if got, reason := a.Check(); got != test.want || (reason != "") != (got == Disagrees) {
			t.Errorf("%s %q against %v: got %q (%s), want %q", test.column, test.claim, test.proved, got, reason, test.want)
		}
	}
}
