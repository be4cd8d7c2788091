package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestServe(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	sys := system{stdin: strings.NewReader(""), stdout: stdout, stderr: io.Discard, getenv: testEnvironment(t, nil)}
	go func() {
		status <- run(ctx, []string{"serve", repositoryRoot + "/positions/examples/game.pgn", "--port", "0", "--no-open"}, sys)
		stdout.Close()
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	address, _ := url.Parse(strings.TrimSpace(line))
	if err != nil || address.Hostname() != "127.0.0.1" {
		t.Fatalf("it printed %q: %v", line, err)
	}

	response, err := http.Post(address.String()+"api/session", "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if session, _ := io.ReadAll(response.Body); !strings.Contains(string(session), "Crosses vs Noughts") {
		t.Errorf("the page is not given the game: %s", session)
	}
	runProgram(t, "serve", "--no-open", "--port", address.Port()).wantStatus(exitFailed).wantStderr("cannot listen on port " + address.Port())

	interrupt()
	if got := <-status; got != exitInterrupted {
		t.Errorf("exit status %d after Ctrl-C", got)
	}
}

func TestServeRefusesBadInputBeforeItListens(t *testing.T) {
	runProgram(t, "serve", "--no-open", "--port", "70000").wantStatus(exitUsage).wantStderr("--port")
	runProgram(t, "serve", "--no-open", "--port", "0", "5-5", "1-1").wantStatus(exitFailed).wantStderr("ply 2")
	runProgram(t, "serve", "--no-open", "--port", "0", "missing.pgn").wantStatus(exitFailed).wantStderr("missing.pgn")
}
