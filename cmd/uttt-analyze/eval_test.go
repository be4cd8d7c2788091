package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const (
	// O wins with 2-7, and draws with 2-4.
	winInOne = "oxooxxxxx/xxo.xx.oo/oxxoxxxoo/oxox.xxxo/o.xxooooo/ooooxoxox/xoooxooxo/ooxooxxxo/xoxxxxxxo o 2 original"
	// O wins in 17 plies with 4-1 or 4-3, and loses in 2 with 4-7.
	longWin = "xo.xx.ooo/xooxo.xxo/.xo.xx.xo/.o..xo..x/xxooxooox/o.x.x..xo/.x..ox..x/ooxxo..ox/xxoooooxx o 4 original"
)

func TestEvalRecord(t *testing.T) {
	runProgram(t, "eval", winInOne, "--json", "--time", "1h").wantStatus(exitDone).wantStdout(
		`{"position":"`+winInOne+`","rules":"original","to_move":"o","status":"ongoing",`+
			`"result":"win","plies":1,"expected":1,"best":"2-7","pv":["2-7"],"depth":`,
		`"moves":[{"move":"2-7","result":"win","plies":1,"expected":1,"pv":["2-7"]},{"move":"2-4","result":"draw","expected":0.5,"pv":["2-4"`,
	)
}

func TestEvalForAPerson(t *testing.T) {
	got := runProgram(t, "eval", longWin, "--time", "1h").wantStatus(exitDone).
		wantStdout("O to move in board 4, original rules", "O wins in 17 plies", "[*]", "4-7      loss in 2")
	if strings.Contains(got.stdout, "\x1b") || got.stderr != "" {
		t.Errorf("a pipe got colour or progress: %q %q", got.stdout, got.stderr)
	}
	runProgram(t, "eval", longWin, "--play", "4-7", "--time", "1h").wantStdout("X wins in 1 ply", "(o)")
}

func TestEvalAnswersInTheUsersNotation(t *testing.T) {
	args := []string{"eval", "C/NE", "NE/S", "--rules", "standard", "--depth", "2"}
	runProgram(t, args...).wantStatus(exitDone).wantStdout("Best move  S/", "not proved")
	runProgram(t, append(args, "--json")...).wantStdout(`"best":"8-`, `"result":"unknown"`)
}

func TestEvalOfAFinishedGame(t *testing.T) {
	record := runProgram(t, "eval", wonByX, "--json").wantStatus(exitDone).wantStdout(`"status":"x","result":"loss"`, `"moves":[]`).record()
	if record["best"] != nil || record["pv"] != nil {
		t.Errorf("got %v", record)
	}
	runProgram(t, "eval", wonByX).wantStatus(exitDone).wantStdout("X has won")
}

func TestEvalAnswersEachPositionOfAFile(t *testing.T) {
	records := runProgram(t, "eval", tempFile(t, "two.txt", winInOne+"\n"+wonByX+"\n"), "--json").wantStatus(exitDone).records()
	if len(records) != 2 || records[0]["position"] != winInOne || records[1]["position"] != wonByX {
		t.Errorf("got %v", records)
	}
}

func TestEvalRepeatsItselfOnOneThread(t *testing.T) {
	answer := func() string {
		record := runProgram(t, "eval", "5-5 5-1", "--rules", "standard", "--nodes", "20000", "--threads", "1", "--no-store", "--json").record()
		delete(record, "time_ms")
		return fmt.Sprint(record)
	}
	if first, second := answer(), answer(); first != second {
		t.Errorf("got\n%s\n%s", first, second)
	}
}

func TestEvalRecallsTheMirrorImageUnlessGivenALimit(t *testing.T) {
	if testing.Short() {
		t.Skip("takes the default two seconds")
	}
	user := call{env: map[string]string{"UTTT_STORE": t.TempDir(), "UTTT_RULES": "standard"}}
	first := user.run(t, "eval", "5-1", "--json", "--threads", "1", "--no-book").wantStatus(exitDone).record()
	mirrored := user.run(t, "eval", "5-3", "--json", "--no-book").record()
	if first["nodes"] == 0.0 || mirrored["nodes"] != 0.0 || mirrored["depth"] != first["depth"] || mirrored["expected"] != first["expected"] {
		t.Errorf("got\n%v\n%v", first, mirrored)
	}
	if again := user.run(t, "eval", "5-3", "--json", "--nodes", "5000").record(); again["nodes"] == 0.0 {
		t.Errorf("a limit did not bring a search: %v", again)
	}
}

func TestEvalGoesOnWithoutItsStore(t *testing.T) {
	notAStore := tempFile(t, "notes.txt", "mine")
	for _, dir := range []string{notAStore, filepath.Dir(notAStore)} {
		runProgram(t, "eval", winInOne, "--store", dir).wantStatus(exitDone).wantStderr("warning: ", "in memory").wantStdout("O wins in 1 ply")
	}
}

func TestStoreIsOpenedOnlyToSearch(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "store")
	user := call{env: map[string]string{"UTTT_STORE": dir}}
	user.run(t, "moves", "start").wantStatus(exitDone)
	user.run(t, "eval", "5-3 5-3").wantStatus(exitFailed)
	user.run(t, "eval", winInOne, "--no-store").wantStatus(exitDone)
	if _, err := os.Stat(dir); err == nil {
		t.Error("the store was made")
	}
}

func TestStartIsWonWithoutAStore(t *testing.T) {
	runProgram(t, "eval", "start", "--no-store", "--nodes", "1000", "--json").wantStdout(`"result":"win"`, `"best":"5-5"`)
}

func TestHashBeyondMemoryIsRefused(t *testing.T) {
	runProgram(t, "eval", winInOne, "--hash", "1000TiB").wantStatus(exitUsage).wantStderr("memory", "--hash")
}

func TestEvalInTwoGigabytesOfAddressSpace(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("needs Linux's ulimit -v, and no race detector")
	}
	program := programProcess(t, "eval", longWin, "--time", "1h")
	limited := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -s 1024 && ulimit -v 2000000 && exec "$@"`, "sh"}, program.Args...)...)
	limited.Env = program.Env
	limited.Env = append(limited.Env, "GOMAXPROCS=16") // Each thread takes address space too.
	// Unlike the program, a test binary links the C library, which would reserve an arena and a large stack for each thread.
	limited.Env = append(limited.Env, "MALLOC_ARENA_MAX=1")
	if output, err := limited.CombinedOutput(); err != nil || !strings.Contains(string(output), "O wins in 17 plies") {
		t.Errorf("%v: %s", err, output)
	}
}

// tripwire is a stream that presses Ctrl-C when it is written to.
type tripwire context.CancelFunc

func (interrupt tripwire) Write(data []byte) (int, error) {
	interrupt()
	return len(data), nil
}

func TestInterruptedEvalPrintsWhatIsKnown(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	// The warning about the store comes as the search begins.
	args := []string{"eval", afterFirst + " o 3 standard", "--time", "1h", "--json", "--store", tempFile(t, "notes.txt", "mine")}
	var stdout strings.Builder
	status := run(ctx, args, system{stdout: &stdout, stderr: tripwire(interrupt), getenv: testEnvironment(t, nil)})
	record := outcome{t: t, args: args, stdout: stdout.String(), status: status}.wantStatus(exitInterrupted).record()
	if moves, _ := record["moves"].([]any); record["result"] != "unknown" || len(moves) != 9 {
		t.Errorf("got %v", record)
	}
}

func TestInterruptSkipsTheRestOfAFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := (call{ctx: ctx}).run(t, "eval", tempFile(t, "one.txt", winInOne)).wantStatus(exitInterrupted); got.stdout+got.stderr != "" {
		t.Errorf("got %q %q", got.stdout, got.stderr)
	}
}

func TestEvalDrawsAPicture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "board.svg")
	runProgram(t, "eval", winInOne, "--svg", path).wantStatus(exitDone).wantStdout("O wins in 1 ply")
	call{stdin: longWin + "\n" + wonByX}.run(t, "eval", "--svg", path).wantStatus(exitFailed).wantStderr("stdin:2: ", "only one")
	if picture, err := os.ReadFile(path); err != nil || !strings.Contains(string(picture), ">W1<") {
		t.Errorf("%v: %s", err, picture)
	}
	runProgram(t, "eval", winInOne, "--svg", filepath.Join(path, "board.svg")).wantStatus(exitFailed).wantStderr("cannot write")
	runProgram(t, "eval", path, "--svg", path).wantStatus(exitUsage).wantStderr("replace the input")
}
