package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/bench"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func benchCommand() command {
	return command{
		name:    "bench",
		summary: "Check the speed of this machine and build",
		details: "It runs a fixed set of searches without the store. On one thread the total node count " +
			"is the same on every run, and signs the search: a change that only makes it faster leaves the count alone.",
		examples: []string{"uttt-analyze bench", "uttt-analyze bench --nodes 20000 --json"},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "nodes", Usage: "search each position for at most `N` nodes (default: 1000000)"},
			&cli.StringFlag{Name: "threads", Usage: "search on `N` threads (default: 1)"},
			&cli.StringFlag{Name: "hash", Usage: "let the table in memory grow to this `SIZE` (default: 512MiB)"},
		},
		run: runBench,
	}
}

func runBench(in *invocation) error {
	threads := cmp.Or(in.threads, 1)
	s, err := in.newSolver(solver.Options{Threads: threads, HashBytes: in.hashBytes})
	if err != nil {
		return err
	}
	parts := bench.Run(in.ctx, s, cmp.Or(in.limits.Nodes, bench.DefaultNodes))
	if err := in.ctx.Err(); err != nil {
		return err
	}
	if in.json() {
		var record render.Record
		recordBench(&record, bench.Total(parts))
		record.Int("threads", threads)
		record.Objects("parts", len(parts), func(i int) {
			record.String("name", parts[i].Name)
			recordBench(&record, parts[i])
		})
		return in.printRecord(&record)
	}
	var text strings.Builder
	for _, p := range append(parts, bench.Total(parts)) {
		fmt.Fprintf(&text, "%-9s %3d positions %10d nodes %8s %9d nodes a second\n", p.Name, p.Positions, p.Nodes, render.Duration(p.Time), p.NodesPerSecond())
	}
	_, err = fmt.Fprint(in.stdout, text.String())
	return err
}

func recordBench(record *render.Record, p bench.Part) {
	record.Int("positions", p.Positions)
	record.Uint("nodes", p.Nodes)
	record.Int("time_ms", render.Milliseconds(p.Time))
	record.Uint("nodes_per_second", p.NodesPerSecond())
}
