package main

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"
)

const exampleGameFile = repositoryRoot + "/positions/examples/game.pgn"

func annotateWords(args ...string) []string {
	return append([]string{"annotate", "--nodes", "2000", "--threads", "1", "--no-store"}, args...)
}

func TestAnnotateRecord(t *testing.T) {
	record := runProgram(t, annotateWords(exampleGameFile, "--json")...).wantStatus(exitDone).record()
	moves := record["moves"].([]any)
	for field, want := range map[string]any{"file": exampleGameFile, "line": 1.0, "rules": "standard", "status": "x"} {
		if record[field] != want {
			t.Errorf("%s is %v, want %v", field, record[field], want)
		}
	}
	last := moves[len(moves)-1].(map[string]any)
	for field, want := range map[string]any{
		"ply": float64(len(moves)), "move": "3-7", "mark": "", "result": "win", "plies": 1.0, "expected": 1.0,
		"best": "3-7", "best_result": "win", "best_expected": 1.0,
	} {
		if last[field] != want {
			t.Errorf("the last move's %s is %v, want %v", field, last[field], want)
		}
	}
	sum := 0.0
	for i := 1; i < len(moves); i += 2 {
		sum += moves[i].(map[string]any)["accuracy"].(float64)
	}
	if off := record["accuracy"].(map[string]any)["o"].(float64) - sum/float64(len(moves)/2); off*off > 0.001 {
		t.Errorf("O's accuracy is %v off the mean of O's moves", off)
	}
	if record["decided_ply"] == nil || record["proved_from_ply"] == nil || record["tags"].(map[string]any)["X"] != "Crosses" {
		t.Errorf("fields are missing from %v", record)
	}
}

func TestAnnotateReadsAGameHoweverItWasSaved(t *testing.T) {
	const clean = "1. 5-3 3-8\n2. 8-4 4-5\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	review := func(stdin string, words ...string) any {
		return call{stdin: stdin}.run(t, annotateWords(append(words, "--json", "--rules", "standard")...)...).wantStatus(exitDone).record()["moves"]
	}
	want := review("", "5-3", "3-8", "8-4", "4-5")
	for name, text := range map[string]string{
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          string(wide),
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"tabs":            strings.ReplaceAll(clean, " ", "\t"),
		"dashes":          strings.ReplaceAll(clean, "-", "–"),
		"blank lines":     strings.ReplaceAll(clean, "\n", "\n\n"),
		"title":           "Club night, round 2\n" + clean,
		"upper case":      "C/NE NE/S S/W W/C",
	} {
		if got := review(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v\nwant %v", name, got, want)
		}
	}
}

func TestAnnotateGoesOnAfterABrokenGame(t *testing.T) {
	var text strings.Builder
	for i, moves := range []string{"5-5 5-1 1-5 1-0", "5-5 4-4 *", "*", "1-1 *"} {
		fmt.Fprintf(&text, "[Round \"%d\"]\n\n%s\n\n", i, moves)
	}
	file, page := tempFile(t, "games.pgn", text.String()), filepath.Join(t.TempDir(), "review.html")
	records := runProgram(t, "annotate", file, "--nodes", "2000", "--threads", "3", "--json", "--html", page).
		wantStatus(exitFailed).wantStderr(file+":5", "ply 2").records()
	if len(records) != 4 {
		t.Fatalf("got %v", records)
	}
	for i, record := range records {
		if record["tags"].(map[string]any)["Round"] != fmt.Sprint(i) || (record["error"] != nil) != (i == 1) {
			t.Errorf("record %d is %v", i, record)
		}
	}
	if html, err := os.ReadFile(page); err != nil || strings.Count(string(html), `class="game"`) != 4 {
		t.Errorf("the page does not offer four games (%v)", err)
	}
}

func TestAnnotateWarnsOfAWrongResult(t *testing.T) {
	text, err := os.ReadFile(exampleGameFile)
	if err != nil {
		t.Fatal(err)
	}
	call{stdin: strings.ReplaceAll(string(text), "1-0", "0-1")}.run(t, annotateWords()...).
		wantStatus(exitDone).wantStderr("warning", "0-1").wantStdout("X won, recorded as 0-1")
}

func TestAnnotateRefusesBeforeItWorks(t *testing.T) {
	file := tempFile(t, "game.txt", "5-5")
	runProgram(t, "annotate", file, "--html", file).wantStatus(exitUsage).wantStderr("overwrite")
	runProgram(t, "annotate", "--html", tempFile(t, "first.pgn", "5-5"), file).wantStatus(exitUsage).wantStderr("overwrite")
	runProgram(t, "annotate", file, "--game-time", "10").wantStatus(exitUsage).wantStderr("--game-time")
	if o := runProgram(t, "annotate", file, "--html", filepath.Join(file, "page.html")).wantStatus(exitFailed); o.stdout != "" {
		t.Errorf("it reviewed the game first:\n%s", o.stdout)
	}
}
