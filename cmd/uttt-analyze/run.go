package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/interrupt"
)

const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = interrupt.ExitStatus
)

// errReported gives exit status 1 for failures that the command has already described.
var errReported = errors.New("failed")

// usageError is wrong usage, as opposed to bad input.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// system is what the process has of the outside world.
type system struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
}

// invocation is one run of one command.
type invocation struct {
	settings
	// ctx ends on Ctrl-C, and when standard output can take no more, but see outlastOutput.
	ctx context.Context
	// flags gives the command's own flags, and tells which were set.
	flags *cli.Context
	// library holds the books that --book and --no-book ask for.
	library book.Library
	// args holds the positional words.
	args []string

	// stdin fails with the context's error once that ends.
	stdin io.Reader
	// stdout and stderr are unbuffered, safe for concurrent use, and keep clear of
	// the live line. A failed write to stdout sets the exit status by itself.
	stdout, stderr io.Writer
	getenv         func(string) string
	// style has colour only if standard output is a terminal that wants it.
	style render.Style
	// live is the progress line. It shows nothing unless stderr is a terminal.
	live *render.LiveLine
	// interactive reports whether a person types standard input.
	interactive bool
	// toTerminal reports whether standard output is a terminal.
	toTerminal bool
	// terminal is standard input, if a person types there and sees the output with its escapes.
	terminal *os.File

	output *output
	// noted holds the notes that have been shown.
	noted        sync.Map
	printedBlock bool
	cleanups     []func()
}

// run carries out a command line and returns the exit status.
func run(signalled context.Context, words []string, sys system) int {
	ctx, cancel := context.WithCancel(signalled)
	defer cancel()
	live := render.NewLiveLine(sys.stderr, sys.getenv)
	stdout := &output{to: interrupt.Writer(signalled, sys.stdout), onFailure: cancel}
	in := &invocation{
		ctx:         ctx,
		stdin:       interrupt.Reader(ctx, sys.stdin),
		stdout:      stdout,
		output:      stdout,
		stderr:      live.Around(interrupt.Writer(signalled, sys.stderr)),
		getenv:      sys.getenv,
		style:       render.StyleFor(sys.stdout, sys.getenv),
		live:        live,
		interactive: render.IsTerminal(sys.stdin),
		toTerminal:  render.IsTerminal(sys.stdout),
	}
	if render.IsTerminal(sys.stdout) {
		in.stdout = live.Around(stdout)
	}
	if in.interactive && in.toTerminal && sys.getenv("TERM") != "dumb" {
		in.terminal, _ = sys.stdin.(*os.File)
	}

	line, err := parseCommandLine(commands(), words)
	if err == nil {
		err = in.dispatch(line)
	}
	in.cleanUp()

	failure := stdout.failure()
	if failure != nil && !stdout.optional.Load() {
		err = nil // It only says that the command was stopped.
	}
	switch {
	case errors.Is(err, interrupt.ErrKey):
		return exitInterrupted
	case signalled.Err() != nil:
		if err != nil && !errors.Is(err, context.Canceled) {
			in.reportError(err)
		}
		return exitInterrupted
	case failure != nil && !isClosedPipe(failure):
		in.reportError(fmt.Errorf("cannot write the output: %w", failure))
		err = cmp.Or(err, errReported)
	}
	return in.exitStatus(err, line.path)
}

func (in *invocation) exitStatus(err error, path []string) int {
	if err == nil {
		return exitDone
	}
	in.reportError(err)
	if errors.As(err, new(usageError)) {
		in.notef("See '%s --help'.", strings.Join(append([]string{programName}, path...), " "))
		return exitUsage
	}
	return exitFailed
}

// atExit has cleanup run when the command is over, however it ends; last added, first run.
func (in *invocation) atExit(cleanup func()) { in.cleanups = append(in.cleanups, cleanup) }

func (in *invocation) cleanUp() {
	in.live.Clear()
	for i := len(in.cleanups) - 1; i >= 0; i-- {
		in.cleanups[i]()
	}
}

// notef writes a line to standard error, made safe for a terminal.
func (in *invocation) notef(format string, args ...any) {
	fmt.Fprintln(in.stderr, render.SafeLines(hideCredentials(fmt.Sprintf(format, args...))))
}

func (in *invocation) warnf(format string, args ...any) {
	in.notef("warning: %s", fmt.Sprintf(format, args...))
}

// reportError prints an error. A command that then goes on ends with errReported.
func (in *invocation) reportError(err error) {
	if !errors.Is(err, errReported) {
		in.notef("error: %v", err)
	}
}
