package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const (
	emptyBoards = "........./........./........./........./........./........./........./........./........."
	afterFirst  = "........./........./........./........./..x....../........./........./........./........."
	// X has the top row of boards.
	wonByX = "xxx....../xxx....../xxx....../oo......./oo......./oo......./oo......./........./......... o - standard"
)

func TestMovesRecord(t *testing.T) {
	want := `{"position":"` + afterFirst + ` o 3 original","rules":"original","to_move":"o","status":"ongoing",` +
		`"moves":["3-1","3-2","3-3","3-4","3-5","3-6","3-7","3-8","3-9"]}` + "\n"
	for name, got := range map[string]outcome{
		"moves":    runProgram(t, "moves", "5-3", "--json"),
		"unquoted": runProgram(t, "--json", "moves", afterFirst, "o", "3", "original"),
		"play":     runProgram(t, "moves", emptyBoards, "x", "--format", "JSON", "-", "original", "--play", "5-3"),
		"stdin":    call{stdin: "5-3\n"}.run(t, "moves", "--json"),
		"dash":     call{stdin: "\ufeff5-3\r\n"}.run(t, "moves", "-", "--json"),
		"file":     runProgram(t, "moves", tempFile(t, "my game", "5-3"), "--json"),
	} {
		if got.wantStatus(exitDone); got.stdout != want {
			t.Errorf("%s: got %s", name, got.stdout)
		}
	}
}

func TestMovesOfAFinishedGame(t *testing.T) {
	runProgram(t, "moves", wonByX, "--json").wantStatus(exitDone).wantStdout(`"status":"x","moves":[]`)
	runProgram(t, "moves", wonByX).wantStatus(exitDone).wantStdout("X has won", "No legal moves")
}

func TestWhichRulesApply(t *testing.T) {
	withDefault := call{env: map[string]string{"UTTT_RULES": "codingame"}}
	for want, args := range map[string][]string{
		"codingame":     {"start"},
		"standard":      {afterFirst, "o", "3"},
		"original":      {afterFirst, "o", "3", "original"},
		"standard-both": {afterFirst, "o", "3", "original", "--rules", "standard-both"},
	} {
		if got := withDefault.run(t, append([]string{"moves", "--json"}, args...)...).record()["rules"]; got != want {
			t.Errorf("%q: got %v rules, want %s", args, got, want)
		}
	}
	call{env: map[string]string{"UTTT_RULES": "chess"}}.run(t, "moves", "start").wantStatus(exitUsage).wantStderr("UTTT_RULES")
}

func TestBadInputExitsWithOne(t *testing.T) {
	runProgram(t, "moves", "5-3", "4-1").wantStatus(exitFailed).wantStderr("ply 2", "sent to board 3")
	runProgram(t, "moves", "5-3", "--play", "4-1").wantStatus(exitFailed).wantStderr("--play", "sent to board 3")
	runProgram(t, "moves").wantStatus(exitFailed).wantStderr("stdin", "no position")
	runProgram(t, "moves", "missing.txt").wantStatus(exitFailed).wantStderr("cannot read missing.txt")
	runProgram(t, "moves", filepath.Join(t.TempDir(), "missing")).wantStatus(exitFailed).wantStderr("cannot read")
	runProgram(t, "moves", t.TempDir()).wantStatus(exitFailed).wantStderr("is a directory")
}

func TestPlyPicksAPositionOfAGame(t *testing.T) {
	path := tempFile(t, "game.txt", "1. 5-3 3-8 2. 8-4 1-0\n")
	for _, command := range [][]string{{"moves"}, {"eval"}, {"solve"}, {"perft", "--depth", "1"}, {"convert", "--to", "native"}} {
		if got := runProgram(t, append(command, path, "--ply", "1", "--nodes", "100", "--json")...).wantStatus(exitDone).record()["position"]; got != afterFirst+" o 3 original" {
			t.Errorf("%s: got %v", command[0], got)
		}
	}
	runProgram(t, "moves", path, "--ply", "0", "--play", "5-3").wantStatus(exitDone).wantStdout(afterFirst)
	runProgram(t, "moves", path, "--ply", "4").wantStatus(exitFailed).wantStderr("game.txt:1: --ply 4 is past the end")
	runProgram(t, "moves", path, "--ply", "last").wantStatus(exitUsage).wantStderr("--ply")
}

func TestPlay(t *testing.T) {
	runProgram(t, "moves", "start", "--play", "5-3", "--play", "3-5").wantStatus(exitDone).wantStdout("X to move in board 5")
	runProgram(t, "moves", "5-3", "--play", "NE/S").wantStatus(exitDone).wantStderr("compass").wantStdout("S/NW")
	runProgram(t, "moves", "f6 h7 d2", "--play", "4-1").wantStatus(exitDone).wantStdout("X to move in board 1")
	// After these grid moves d1 is illegal, but it would be legal as a letter move.
	runProgram(t, "moves", "f6 h7 d2", "--play", "d1").wantStatus(exitFailed).wantStderr("sent to board 4")
}

func TestTablesAreReadToo(t *testing.T) {
	for name, text := range map[string]string{
		"a.csv":   "Id;Position;Rules\n1;C/NE;standard\n",
		"a.jsonl": runProgram(t, "moves", "5-3", "--rules", "standard", "--json").stdout,
	} {
		if got := runProgram(t, "moves", tempFile(t, name, text), "--json").record()["position"]; got != afterFirst+" o 3 standard" {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestBrokenLineLetsTheRestGoOn(t *testing.T) {
	file := tempFile(t, "positions.txt", fmt.Sprintf("%s o 3 original\n%s o 12 original\n%s\n", afterFirst, afterFirst, wonByX))
	records := runProgram(t, "moves", file, "--json").wantStatus(exitFailed).wantStderr("positions.txt:2: ").records()
	if len(records) != 2 || records[0]["status"] != "ongoing" || records[1]["status"] != "x" {
		t.Errorf("got %v", records)
	}
}

func TestImpossibleCountsGetAWarningAndAnAnswer(t *testing.T) {
	runProgram(t, "moves", afterFirst, "x", "3", "original").wantStatus(exitDone).wantStderr("warning: ").wantStdout("9 legal moves")
}

func TestMessagesCarryNoEscapes(t *testing.T) {
	got := runProgram(t, "moves", "\x1b]0;title\a.txt").wantStatus(exitFailed)
	if strings.ContainsAny(got.stderr, "\x1b\a") {
		t.Errorf("got %q", got.stderr)
	}
}

func TestPerft(t *testing.T) {
	for depth, want := range map[string]float64{"0": 1, "1": 81, "2": 720, "04": 55080} {
		if got := runProgram(t, "perft", "start", "--depth", depth, "--json").record()["nodes"]; got != want {
			t.Errorf("depth %s: got %v, want %v", depth, got, want)
		}
	}
	runProgram(t, "perft", wonByX, "--depth", "010", "--json").wantStdout(`"depth":10,"nodes":0`)
	runProgram(t, "perft", "start", "--depth", "2").wantStdout("720 sequences", "original rules")
}
