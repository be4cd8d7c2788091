package batch

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func readRows(t *testing.T, text string) []Row {
	return slices.Collect(Rows(new(input.Reader).Text(t.Context(), "in", strings.NewReader(text))))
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
		rows[i].Columns = []table.Field{{Name: "Result", Text: "a\tb\n  c\x1b[2J"}, {Name: "rules", Text: "none"}}
	}
	rows[3] = badRow(4, "bad, \"very\"")
	rows[3].File, rows[3].ID, rows[3].Unread = "f", "x", "5-3 9-9"
	for _, format := range Formats() {
		text := write(t, Layout{Format: format, Goal: solver.GoalMoves}, rows)
		back := readRows(t, text)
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
	rows := readRows(t, `{"id":1,"position":"`+position+`","Note":"@a","best":[1]}`+"\n"+`{"position":"`+position+`","late":2}`)
	for format, parts := range map[string][]string{
		JSON: {`"id":"1","input":{"Note":"@a","best":[1]},"position"`, `"input":{"late":2}`},
		CSV:  {",error,plies_at_least,Note,input_best,more_input\n", ",'@a,[1],\n", `,,,"{""late"":2}"`},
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
		{winIn7, "plies", ">=9", NoClaim},
		{winIn7, "best_result", "draw", Disagrees},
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
			Row:      Row{Item: input.Item{Columns: []table.Field{{Name: test.column, Text: test.claim}}}},
			Analysis: solver.Analysis{Position: game.Start(game.Original), Value: value, Moves: []solver.MoveValue{{Move: game.NewMove(4, 4), Value: value}}},
		}
		if got, reason := a.Check(); got != test.want || (reason != "") != (got == Disagrees) {
			t.Errorf("%s %q against %v: got %q (%s), want %q", test.column, test.claim, test.proved, got, reason, test.want)
		}
	}
}
