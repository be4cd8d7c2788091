// Package interrupt lets Ctrl-C and SIGTERM end a program in good order, and soon,
// whatever it is waiting for.
package interrupt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// ExitStatus is what shells expect of a program that Ctrl-C has ended.
const ExitStatus = 130

// ErrKey stands for Ctrl-C at a raw terminal, where it sends no signal.
var ErrKey = errors.New("interrupted")

const (
	// echo is the time in which a second signal counts as the first one again:
	// timeout(1) and other wrappers signal both the process and its group.
	echo = 200 * time.Millisecond
	// timeToFinish is how long a program has to print and store what it knows.
	timeToFinish = 4 * time.Second
)

// OnSignal returns a context that ends on Ctrl-C or SIGTERM. If the process is
// still there a few seconds later, or at a second signal, it exits.
func OnSignal() context.Context {
	// With a handler in place, a closed pipe fails the write and does not kill the process.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		cancel()
		awaitLastMoment(signals, timeToFinish)
		os.Exit(ExitStatus)
	}()
	return ctx
}

func awaitLastMoment(signals <-chan os.Signal, patience time.Duration) {
	first, overdue := time.Now(), time.After(patience)
	for {
		select {
		case <-signals:
			if time.Since(first) >= echo {
				return
			}
		case <-overdue:
			// Standard error may be the very thing that is stuck.
			go fmt.Fprintf(os.Stderr, "\nwarning: not finished %s after the signal, so leaving now\n", patience)
			time.Sleep(echo)
			return
		}
	}
}
