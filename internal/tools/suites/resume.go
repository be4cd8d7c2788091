package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/testkit/cases"
	"github.com/uttt-analyze/uttt-analyze/internal/tools/doctables"
)

// resumeTable times long proofs in one run, and in two with a signal halfway. A second run
// takes another path, which may be shorter or longer, so one position would say little.
func (b *benchmark) resumeTable(ctx context.Context) error {
	stops := []struct {
		name               string
		signal             os.Signal
		seconds, logRatios float64
	}{{name: "Ctrl-C", signal: os.Interrupt}, {name: "`kill -9`", signal: os.Kill}}
	proofs, err := b.longProofs(ctx)
	if err != nil {
		return err
	}
	unbroken := 0.0
	for _, proof := range proofs {
		unbroken += proof.time.Seconds()
		for i := range stops {
			both, err := b.timeWithStore(ctx, proof.row, stops[i].signal, proof.time/2)
			if err != nil {
				return err
			}
			stops[i].seconds += both.Seconds()
			stops[i].logRatios += math.Log(both.Seconds() / proof.time.Seconds())
		}
	}
	doctables.PrintHeader(fmt.Sprintf("%d positions", len(proofs)), "seconds in all", "against one run", "geometric mean")
	fmt.Printf("| one run | %.0f | 1.00 | 1.00 |\n", unbroken)
	for _, stop := range stops {
		fmt.Printf("| %s halfway, and a second run | %.0f | %.2f | %.2f |\n", stop.name, stop.seconds, stop.seconds/unbroken, math.Exp(stop.logRatios/float64(len(proofs))))
	}
	return nil
}

type timedProof struct {
	row  cases.Row
	time time.Duration
}

// longProofs returns the positions that take long enough to leave a bookmark, but end within the limit.
func (b *benchmark) longProofs(ctx context.Context) (proofs []timedProof, err error) {
	const shortest = 2 * time.Second
	for suite := range strings.SplitSeq(b.longSuites, ",") {
		for _, row := range cases.Load("speed/" + suite) {
			limited, cancel := context.WithTimeout(ctx, b.limit)
			whole, err := b.timeWithStore(limited, row, nil, 0)
			if cancel(); err != nil && !errors.Is(limited.Err(), context.DeadlineExceeded) {
				return nil, err
			}
			if err == nil && whole >= shortest {
				proofs = append(proofs, timedProof{row, whole})
			}
		}
	}
	if len(proofs) == 0 {
		return nil, fmt.Errorf("no position of %s takes from %v to %v", b.longSuites, shortest, b.limit)
	}
	return proofs, nil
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
