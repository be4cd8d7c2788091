package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

const (
	// lastMoveWins is won by 2-7, and drawn by 2-4.
	lastMoveWins = "oxooxxxxx/xxo.xx.oo/oxxoxxxoo/oxox.xxxo/o.xxooooo/ooooxoxox/xoooxooxo/ooxooxxxo/xoxxxxxxo o 2 original"
	// neverSolved is far beyond any search.
	neverSolved = "........./........./........./........./........./........./........./........./......... x - standard"
)

// writeEndgames writes a table of seeded positions with at most so many playable cells.
func writeEndgames(w io.Writer, rows, cells int) {
	random := rand.New(rand.NewPCG(1, 2))
	fmt.Fprintln(w, "id\tposition")
	for i := range rows {
		fmt.Fprintf(w, "%d\t%s\n", i, notation.FormatPosition(reference.Endgame(random, game.AllRules()[i%5], cells)))
	}
}

func endgameTable(rows, cells int) string {
	var text strings.Builder
	writeEndgames(&text, rows, cells)
	return text.String()
}

func TestSolveAgreesWithMinimaxForEveryGoal(t *testing.T) {
	minimax := reference.Minimax{}
	for _, goal := range []string{"win", "result", "fastest", "moves"} {
		records := call{stdin: endgameTable(100, 8)}.run(t, "solve", "--goal", goal, "--json", "--threads", "3").wantStatus(exitDone).records()
		if len(records) != 100 {
			t.Fatalf("--goal %s: %d records", goal, len(records))
		}
		for i, record := range records {
			p, _ := notation.ParsePosition(fmt.Sprint(record["position"]))
			value, want := minimax.Value(p), "draw"
			if value != 0 {
				want = map[bool]string{true: "win", false: "loss"}[value > 0]
			}
			right := record["result"] == want || goal == "win" && value <= 0 && record["result"] == "no-win"
			if plies, given := record["plies"]; given || value != 0 && (goal == "fastest" || goal == "moves") {
				right = right && plies == float64(reference.Top-max(value, -value))
			}
			if _, hasMoves := record["moves"]; !right || record["id"] != fmt.Sprint(i) || record["line"] != float64(i+2) || hasMoves != (goal == "moves") {
				t.Fatalf("--goal %s: value %d, but row %d is %v", goal, value, i, record)
			}
		}
	}
}

func TestSolveOnOneThreadIsRepeatable(t *testing.T) {
	solve := func() []map[string]any {
		records := call{stdin: endgameTable(30, 25)}.run(t, "solve", "--json", "--threads", "1", "--no-store", "--nodes", "2000").wantStatus(exitDone).records()
		for _, record := range records {
			delete(record, "time_ms")
		}
		return records
	}
	if first, second := solve(), solve(); len(first) != 30 || !reflect.DeepEqual(first, second) {
		t.Errorf("two runs differ:\n%v\n%v", first, second)
	}
}

func TestSolveGoesOnAfterBadRowsAndFiles(t *testing.T) {
	file := tempFile(t, "rows.csv", "id,position,note\na,5-5 9-9,first\nb,"+lastMoveWins+",second\n")
	records := runProgram(t, "solve", "missing.tsv", file, tempFile(t, "empty.txt", "# none\n"), "--json").
		wantStatus(exitFailed).wantStderr("cannot read missing.tsv", "3 bad rows", "1 win").records()
	want := map[string]any{"file": file, "line": 2.0, "id": "a", "input": map[string]any{"note": "first"}, "error": records[1]["error"]}
	if len(records) != 4 || !reflect.DeepEqual(records[1], want) || !strings.Contains(fmt.Sprint(want["error"]), "ply 2") || records[2]["best"] != "2-7" {
		t.Errorf("got %v", records)
	}
}

func TestSolveTakesAPositionInWords(t *testing.T) {
	runProgram(t, append([]string{"solve"}, strings.Fields(lastMoveWins)...)...).wantStatus(exitDone).wantStdout("win", "2-7")
	runProgram(t, "solve", "5-5", "9-9").wantStatus(exitFailed).wantStderr("ply 2")
}

func TestSolveCheck(t *testing.T) {
	check := func(table string) outcome { return call{stdin: table}.run(t, "solve", "--check") }
	check("position,result,plies\n" + lastMoveWins + ",Win,1\n").wantStatus(exitDone).wantStderr("1 agree, 0 disagree")
	check("position,plies\n"+lastMoveWins+",1\n"+lastMoveWins+",3\n").wantStatus(exitFailed).wantStderr(`stdin:3: the input has plies "3"`, "win in 1").wantStdout("disagrees")
	check(lastMoveWins).wantStatus(exitFailed).wantStderr("nothing to check")
}

func TestSolveWrongUsage(t *testing.T) {
	file := tempFile(t, "in.txt", lastMoveWins)
	runProgram(t, "solve", file, "--goal", "all").wantStatus(exitUsage).wantStderr("fastest")
	runProgram(t, "solve", file, "--out", file).wantStatus(exitUsage).wantStderr("would replace the input")
}

func TestSolveOutChoosesItsFormatAndReadsBack(t *testing.T) {
	for _, name := range []string{"out.csv", "out.tsv", "out.jsonl", "out.txt"} {
		path := filepath.Join(t.TempDir(), name)
		if o := (call{stdin: endgameTable(10, 8)}).run(t, "solve", "--out", path).wantStatus(exitDone); o.stdout != "" {
			t.Errorf("%s: standard output has %q", name, o.stdout)
		}
		start := map[string]string{"out.csv": "file,line", "out.tsv": "file\tline", "out.jsonl": `{"file"`, "out.txt": "line  id"}[name]
		if text, _ := os.ReadFile(path); !strings.HasPrefix(string(text), start) {
			t.Errorf("%s starts with %.20q", name, text)
		}
		runProgram(t, "solve", path, "--check").wantStatus(exitDone).wantStderr("10 agree")
	}
}

func TestMissingInputLeavesOutAlone(t *testing.T) {
	for _, command := range []string{"solve", "puzzles"} {
		path := tempFile(t, "out.tsv", "old")
		runProgram(t, command, "missing.tsv", "--out", path).wantStatus(exitFailed).wantStderr("cannot read missing.tsv")
		if text, _ := os.ReadFile(path); string(text) != "old" {
			t.Errorf("%s: the file now holds %q", command, text)
		}
	}
}

func TestInterruptedSolveLeavesTheFinalNameAlone(t *testing.T) {
	path := tempFile(t, "out.tsv", "old")
	ctx, stop := context.WithCancel(t.Context())
	time.AfterFunc(100*time.Millisecond, stop)
	call{ctx: ctx, stdin: neverSolved}.run(t, "solve", "--out", path, "--threads", "1").wantStatus(exitInterrupted).wantStderr(path + ".partial")
	if text, _ := os.ReadFile(path); string(text) != "old" {
		t.Errorf("the file now holds %q", text)
	}
}

// startSolve starts the real program with pipes on both sides.
func startSolve(t *testing.T, args ...string) (process *os.Process, stdin io.WriteCloser, stdout io.ReadCloser, wait func() (int, string)) {
	t.Helper()
	command := programProcess(t, append([]string{"solve", "--json"}, args...)...)
	var stderr strings.Builder
	command.Stderr = &stderr
	stdin, _ = command.StdinPipe()
	stdout, _ = command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	return command.Process, stdin, stdout, func() (int, string) {
		_ = command.Wait()
		return command.ProcessState.ExitCode(), stderr.String()
	}
}

func TestSolveAnswersAsRowsComeAndStopsOnCtrlC(t *testing.T) {
	process, stdin, stdout, wait := startSolve(t, "--threads", "1")
	answers := bufio.NewReader(stdout)
	for _, row := range []string{lastMoveWins, lastMoveWins + "\n" + neverSolved} {
		fmt.Fprintln(stdin, row)
		if line, _ := answers.ReadString('\n'); !strings.Contains(line, `"result":"win"`) {
			t.Fatalf("got %q", line)
		}
	}
	if err := process.Signal(os.Interrupt); err != nil {
		t.Skip("this system cannot send an interrupt")
	}
	_, _ = io.Copy(io.Discard, answers)
	if status, stderr := wait(); status != exitInterrupted || !strings.Contains(stderr, "2 win") {
		t.Errorf("exit status %d, stderr %q", status, stderr)
	}
}

func TestSolveEndsQuietlyOnAClosedPipe(t *testing.T) {
	_, stdin, stdout, wait := startSolve(t)
	go func() {
		for err := error(nil); err == nil; {
			_, err = fmt.Fprintln(stdin, lastMoveWins)
		}
	}()
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	_ = stdout.Close()
	if status, stderr := wait(); status != exitDone || stderr != "" {
		t.Errorf("exit status %d, stderr %q", status, stderr)
	}
}

func TestSearchThatFindsNoWinSaysSo(t *testing.T) {
	// The fastest win takes 17 plies, and the fastest loss is no forced one.
	args := []string{"solve", longWin, "--depth", "4", "--no-store"}
	record := runProgram(t, append(args, "--json")...).wantStatus(exitDone).record()
	if least, _ := record["plies_at_least"].(float64); least < 5 || least > 17 || record["plies"] != nil {
		t.Errorf("got %v", record)
	}
	runProgram(t, args...).wantStdout(">=", "no forced win for either side within").wantStderr("1 row: no forced win for either side within 4 plies")
	runProgram(t, append(args, "--goal", "win")...).wantStdout("no forced win for the side to move within")
	runProgram(t, append(args, "--format", "csv")...).wantStdout("plies_at_least")
	if got := runProgram(t, "solve", neverSolved, "--depth", "40", "--nodes", "100"); strings.Contains(got.stdout+got.stderr, "no forced win") {
		t.Errorf("a search that was cut short gave %s%s", got.stdout, got.stderr)
	}
}

func TestMisplacedURLKeepsItsPassword(t *testing.T) {
	file := tempFile(t, "in.txt", lastMoveWins)
	for _, url := range []string{"nats://user:secret@localhost", "user:secret@localhost:4222", "nats://user:secret" + strings.Repeat("x", 50) + "@localhost"} {
		for _, args := range [][]string{{"solve", file, url}, {"solve", url, "--json"}, {"solve", "5-5", url}, {"eval", file, url, "--format", "csv"}, {"moves", "5-5", url}} {
			if got := runProgram(t, args...).wantStatus(exitFailed); strings.Contains(got.stdout+got.stderr, "secret") {
				t.Errorf("%q: %s%s", args, got.stdout, got.stderr)
			}
		}
	}
}
