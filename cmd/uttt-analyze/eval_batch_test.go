package main

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const labelled = "id,position,note\na," + winInOne + ",first\nb,5-5 9-9,second\nc,ee ea,third\n"

func TestEvalOfATableKeepsItsColumns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "labels.csv")
	call{stdin: labelled}.run(t, "eval", "--nodes", "1000", "--out", path).wantStatus(exitFailed).wantStderr("3 rows", "stdin:3: id b: ply 2")
	text, _ := os.ReadFile(path)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(rows) != 4 {
		t.Fatalf("%v: %s", err, text)
	}
	cell := func(row int, name string) string {
		for i, heading := range rows[0] {
			if heading == name {
				return rows[row][i]
			}
		}
		return "no column " + name
	}
	if cell(1, "result") != "win" || cell(1, "moves") != "'2-7:W1 2-4:D" || cell(1, "note") != "first" || !strings.Contains(cell(2, "error"), "ply 2") ||
		cell(3, "id") != "c" || !strings.Contains(cell(3, "moves"), "~0.") || !strings.HasPrefix(cell(3, "expected"), "0.") {
		t.Errorf("got\n%s", text)
	}
}

func TestEvalOfATableInTextAndJSONHasOnlyAnswers(t *testing.T) {
	got := call{stdin: labelled}.run(t, "eval", "--nodes", "1000").wantStatus(exitFailed).wantStderr("stdin:3: ").wantStdout("O wins in 1 ply")
	if strings.Count(got.stdout, "Verdict") != 2 {
		t.Errorf("got %s", got.stdout)
	}
	records := call{stdin: labelled}.run(t, "eval", "--nodes", "1000", "--json").wantStatus(exitFailed).wantStderr("stdin:3: ").wantStdout(`"input":{"note":"third"}`).records()
	if len(records) != 2 || records[0]["position"] != winInOne || records[1]["id"] != "c" || records[1]["moves"] == nil {
		t.Errorf("got %v", records)
	}
}

func TestEvalShowsMirrorImagesOnOneRow(t *testing.T) {
	args := []string{"eval", "5-5", "--rules", "standard", "--depth", "2"}
	runProgram(t, args...).wantStatus(exitDone).wantStdout("\n5-1 5-3 5-7 5-9 ", "\n5-2 5-4 5-6 5-8 ")
	runProgram(t, append(args, "--top", "1")...).wantStatus(exitDone).wantStdout("and 4 more moves")
	if moves, _ := runProgram(t, append(args, "--top", "1", "--json")...).record()["moves"].([]any); len(moves) != 8 {
		t.Errorf("JSON has %d moves", len(moves))
	}
}

func TestPictureOutlastsAClosedPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "board.svg")
	var stderr strings.Builder
	status := run(t.Context(), []string{"eval", winInOne, "--svg", path}, system{stdout: closedPipe{}, stderr: &stderr, getenv: testEnvironment(t, nil)})
	if picture, _ := os.ReadFile(path); status != exitDone || !strings.Contains(string(picture), ">W1<") {
		t.Errorf("exit status %d, stderr %q, picture %.40q", status, &stderr, picture)
	}
}
