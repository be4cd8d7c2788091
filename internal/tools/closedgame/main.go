// Command closedgame measures how far a rule set is from solved, for docs/opening.md. It proves
// positions along the book's main lines, checks an estimator of proof sizes against those
// proofs, and applies it to the start.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

type options struct {
	rules               game.Rules
	limit               time.Duration
	cheap               uint64
	hashMiB             int64
	lines, plies, width int
}

func main() {
	var o options
	rules := flag.String("rules", "codingame", "the rule set")
	flag.DurationVar(&o.limit, "time", 10*time.Minute, "the time for one proof, on one thread")
	flag.Uint64Var(&o.cheap, "cheap", 3_000_000, "prove every position of a line, back to the first that takes more nodes than this")
	flag.Int64Var(&o.hashMiB, "hash", 2048, "the size of the table in MiB")
	flag.IntVar(&o.lines, "lines", 3, "the number of first moves to follow")
	flag.IntVar(&o.plies, "plies", 40, "the length of a line")
	flag.IntVar(&o.width, "paths", 40, "the paths to sample for a position of a line")
	flag.Parse()
	var err error
	if o.rules, err = game.ParseRules(*rules); err == nil {
		err = run(context.Background(), o, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "closedgame:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out io.Writer) (err error) {
	const leastChecks, startRuns, startWider = 3, 3, 2
	s := survey{out: out, width: o.width}
	if s.solver, err = solver.New(solver.Options{Threads: 1, HashBytes: o.hashMiB << 20}); err != nil {
		return err
	}
	defer s.solver.Close()
	if s.sampler, err = newSampler(1); err != nil {
		return err
	}
	defer s.sampler.table.Close()
	lines := mainLines(ctx, s.solver, o.rules, o.lines, o.plies)
	for _, l := range lines {
		s.proveBack(ctx, l, o.cheap)
	}
	if len(s.checks) < leastChecks {
		return errors.New("too few proofs to check the estimator against: raise -plies, -cheap or -lines")
	}
	s.proveEarliest(ctx, lines, o.limit)
	s.estimateStart(o.rules, startRuns, startWider*o.width)
	return nil
}
