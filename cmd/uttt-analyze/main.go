// Command uttt-analyze solves and analyses Ultimate Tic-Tac-Toe positions.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const programName = "uttt-analyze"

// signalEcho is the time in which a second signal counts as the first one again:
// timeout(1) and other wrappers signal both the process and its group.
const signalEcho = 200 * time.Millisecond

func main() {
	shareOneArena()

	// With a handler in place, a closed pipe fails the write and does not kill the
	// process, so the store is still closed in good order.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second Ctrl-C then quits at once.
	context.AfterFunc(ctx, func() { time.AfterFunc(signalEcho, stop) })

	os.Exit(run(ctx, os.Args[1:], system{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv}))
}
