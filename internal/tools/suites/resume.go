package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
)

// resumeTable times a long proof in one run, and in two with a signal halfway.
func (b *benchmark) resumeTable(ctx context.Context) error {
	rows := cases.Load("speed/" + b.longProof[:strings.LastIndex(b.longProof, "-")])
	at := slices.IndexFunc(rows, func(row cases.Row) bool { return row.Cells["id"] == b.longProof })
	if at < 0 {
		return fmt.Errorf("there is no position %s", b.longProof)
	}
	whole, err := b.timeWithStore(ctx, rows[at], nil, 0)
	if err != nil {
		return err
	}
	printHeader(b.longProof, "seconds in all", "against one run")
	fmt.Printf("| one run | %.0f | 1.00 |\n", whole.Seconds())
	for _, stop := range []struct {
		name   string
		signal os.Signal
	}{{"Ctrl-C", os.Interrupt}, {"`kill -9`", os.Kill}} {
		both, err := b.timeWithStore(ctx, rows[at], stop.signal, whole/2)
		if err != nil {
			return err
		}
		fmt.Printf("| %s halfway, and a second run | %.0f | %.2f |\n", stop.name, both.Seconds(), both.Seconds()/whole.Seconds())
	}
	return nil
}

// timeWithStore solves a position from an empty store. Given a signal, it first
// makes a run that is stopped with it after the delay.
func (b *benchmark) timeWithStore(ctx context.Context, row cases.Row, signal os.Signal, delay time.Duration) (time.Duration, error) {
	store, err := os.MkdirTemp("", "uttt-store")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(store)
	command := func(ctx context.Context) *exec.Cmd {
		return exec.CommandContext(ctx, b.program, "solve", row.Cells["position"], "--goal", "win", "--threads", b.longThreads, "--store", store)
	}
	start := time.Now()
	if signal != nil {
		halfway, cancel := context.WithTimeout(ctx, delay)
		defer cancel()
		first := command(halfway)
		first.Cancel = func() error { return first.Process.Signal(signal) }
		_ = first.Run() // It is meant to fail.
	}
	err = command(ctx).Run()
	return time.Since(start), err
}
