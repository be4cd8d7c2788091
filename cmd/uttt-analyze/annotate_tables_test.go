package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// rowsOf reads a table as a spreadsheet would.
func rowsOf(t *testing.T, text, format string) (rows []map[string]string) {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = map[string]rune{"csv": ',', "tsv": '\t'}[format]
	lines, err := reader.ReadAll()
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	for _, cells := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func wantSameFields(t *testing.T, row map[string]string, record map[string]any) {
	t.Helper()
	for name, value := range record {
		if got, want := strings.TrimPrefix(row[name], "'"), strings.Trim(fmt.Sprint(value), "[]"); got != want {
			t.Errorf("%s is %q in the table and %q in JSON", name, got, want)
		}
	}
}

func TestAnnotateRowsAreTheMovesOfJSONAndGoIntoSolve(t *testing.T) {
	moves := runProgram(t, annotateWords(exampleGameFile, "--json")...).record()["moves"].([]any)
	for _, format := range []string{"tsv", "csv"} {
		text := runProgram(t, annotateWords(exampleGameFile, "--format", format)...).wantStatus(exitDone).stdout
		rows := rowsOf(t, text, format)
		if len(rows) != len(moves) {
			t.Fatalf("%d rows for %d moves", len(rows), len(moves))
		}
		for i, row := range rows {
			wantSameFields(t, row, moves[i].(map[string]any))
			if (row["mark"] == "") != (row["reason"] == "") {
				t.Errorf("a mark and a reason go together: %v", row)
			}
		}
		const fromPly = 36
		lines := strings.SplitAfter(text, "\n")
		solved := call{stdin: lines[0] + strings.Join(lines[fromPly:], "")}.run(t, "solve", "--json", "--no-store").wantStatus(exitDone).records()
		for i, row := range rows[fromPly-1:] {
			if solved[i]["position"] != row["position"] || row["best_result"] == "win" && solved[i]["result"] != "win" {
				t.Errorf("solve gives %v for %v", solved[i], row)
			}
		}
	}
}

func TestAnnotateSummaryInEveryFormat(t *testing.T) {
	if testing.Short() {
		t.Skip("a review in each format")
	}
	const name = `=SUM(A1), "Bo"`
	games := tempFile(t, "games.pgn", `[X "=SUM(A1), \"Bo\""] [O "Ada"] 5-5 5-1 {end of the opening} 1-1 1-0`+"\n\n"+`[X "Ada"] [O "Ada"] 5-5 4-4 *`)
	summary := func(format string) outcome {
		return runProgram(t, annotateWords(games, "--summary", "--format", format)...).wantStatus(exitFailed).wantStderr(games + ":3")
	}
	records := summary("json").records()
	if len(records) != 2 || records[0]["player"] != name || records[0]["score"] != 1.0 || records[0]["opening_moves"] != 1.0 || records[1]["accuracy"] != nil {
		t.Fatalf("got %v", records)
	}
	for _, format := range []string{"tsv", "csv"} {
		rows := rowsOf(t, summary(format).stdout, format)
		if len(rows) != 2 || rows[0]["player"] != "'"+name {
			t.Fatalf("the name is not guarded in %v", rows)
		}
		wantSameFields(t, rows[0], records[0])
		wantSameFields(t, rows[1], records[1])
	}
	summary("text").wantStdout("wins thrown away", name)
	runProgram(t, "annotate", games, "--summary", "--format", "game").wantStatus(exitUsage).wantStderr("--summary")
}

func TestAnnotateWritesTheWholePageWhenThePipeCloses(t *testing.T) {
	games, page := "[X \"First\"] 5-5 *\n\n[X \"Second\"] 1-1 *\n\n[X \"Third\"] 2-2 *\n", filepath.Join(t.TempDir(), "review.html")
	sys := system{stdin: strings.NewReader(games), stdout: closedPipe{}, stderr: io.Discard, getenv: testEnvironment(t, nil)}
	status := run(t.Context(), annotateWords("--html", page), sys)
	html, err := os.ReadFile(page)
	if status != exitDone || err != nil || !strings.Contains(string(html), "Third") || strings.Contains(string(html), "review was interrupted") {
		t.Errorf("exit status %d, and the page is not whole (%v)", status, err)
	}
}
