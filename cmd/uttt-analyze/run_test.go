package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestClosedPipeEndsQuietly(t *testing.T) {
	process := programProcess(t, "moves", tempFile(t, "many.txt", strings.Repeat(afterFirst+" o 3 original\n", 2000)))
	var stderr bytes.Buffer
	process.Stderr = &stderr
	stdout, err := process.StdoutPipe()
	if err = errors.Join(err, process.Start()); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	stdout.Close()
	if err := process.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v: %s", err, &stderr)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestFailedOutputIsAnError(t *testing.T) {
	var stderr bytes.Buffer
	status := run(t.Context(), []string{"moves", "start"}, system{stdout: fullDisk{}, stderr: &stderr, getenv: testEnvironment(t, nil)})
	if status != exitFailed || stderr.String() != "error: cannot write the output: no space left\n" {
		t.Errorf("exit status %d: %s", status, &stderr)
	}
}

// closedPipe is standard output after "| head" has gone.
type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestAFileOutlastsStandardOutput(t *testing.T) {
	for stdout, want := range map[io.Writer]int{closedPipe{}: exitDone, fullDisk{}: exitFailed} {
		path := filepath.Join(t.TempDir(), "game.txt")
		sys := system{stdin: strings.NewReader("5-3\nresign\n"), stdout: stdout, stderr: io.Discard, getenv: testEnvironment(t, nil)}
		status := run(t.Context(), []string{"play", "--nodes", "100", "--hash", "1MiB", "--out", path}, sys)
		if games := gamesIn(t, path); status != want || len(games) != 1 || games[0].Result != "0-1" {
			t.Errorf("%T: exit status %d, and the file holds %+v", stdout, status, games)
		}
	}
}

func TestALostFileIsAnErrorEvenAfterAClosedPipe(t *testing.T) {
	var stderr bytes.Buffer
	sys := system{stdin: strings.NewReader("resign\n"), stdout: closedPipe{}, stderr: &stderr, getenv: testEnvironment(t, nil)}
	status := run(t.Context(), []string{"play", "--hash", "1MiB", "--out", filepath.Join(t.TempDir(), "missing", "game.txt")}, sys)
	if status != exitFailed || !strings.Contains(stderr.String(), "cannot write") {
		t.Errorf("exit status %d: %s", status, &stderr)
	}
}

func TestASignalEndsAProgramWhoseOutputIsBlocked(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent SIGTERM")
	}
	process := programProcess(t, "engine", "--hash", "1MiB")
	// The answers to what fits in one pipe are many times what the other holds.
	process.Stdin = strings.NewReader(strings.Repeat("ugi\n", 10_000))
	stdout, err := process.StdoutPipe()
	if err = errors.Join(err, process.Start()); err != nil {
		t.Fatal(err)
	}
	_, err = stdout.Read(make([]byte, 1))
	time.Sleep(100 * time.Millisecond) // For the pipe to fill.
	if err = errors.Join(err, process.Process.Signal(syscall.SIGTERM)); err != nil {
		t.Fatal(err)
	}
	if err := process.Wait(); process.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("got %v", err)
	}
}

// silentInput stands for a user who presses Ctrl-C instead of typing.
type silentInput struct {
	interrupt func()
	release   <-chan struct{}
}

func (s silentInput) Read([]byte) (int, error) {
	s.interrupt()
	<-s.release
	return 0, io.EOF
}

func TestInterruptEndsTheWaitForInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var output bytes.Buffer
	sys := system{stdin: silentInput{cancel, t.Context().Done()}, stdout: &output, stderr: &output, getenv: testEnvironment(t, nil)}
	if status := run(ctx, []string{"moves"}, sys); status != exitInterrupted || output.Len() > 0 {
		t.Errorf("exit status %d: %s", status, &output)
	}
}

// interruptAfterWarning starts the real program on a position with impossible mark
// counts, and presses Ctrl-C when the warning shows that it is at work.
func interruptAfterWarning(t *testing.T, args ...string) outcome {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	process := programProcess(t, append(args, afterFirst+" x 3 standard")...)
	var stdout bytes.Buffer
	process.Stdout = &stdout
	pipe, err := process.StderrPipe()
	if err = errors.Join(err, process.Start()); err != nil {
		t.Fatal(err)
	}
	stderr := bufio.NewReader(pipe)
	_, err = stderr.ReadString('\n')
	if err = errors.Join(err, process.Process.Signal(os.Interrupt)); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(stderr)
	_ = process.Wait()
	return outcome{t: t, args: args, stdout: stdout.String(), stderr: string(rest), status: process.ProcessState.ExitCode()}
}

func TestInterruptedPerftPrintsNoCount(t *testing.T) {
	if got := interruptAfterWarning(t, "perft", "--depth", "30").wantStatus(exitInterrupted); got.stdout != "" {
		t.Errorf("got %s", got.stdout)
	}
}
