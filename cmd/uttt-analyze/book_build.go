package main

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/book/grow"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const defaultBookPositions, defaultBookNodes = 20_000, 50_000

func bookBuildCommand() command {
	return command{
		name:    "build",
		args:    "[POSITION]",
		summary: "Grow a book from the empty board, or from any position",
		details: "The file is saved every minute, when --time is up, and on Ctrl-C. Run it again to go on, also to a larger size. " +
			"Other commands use the book if given --book FILE.",
		examples: []string{"uttt-analyze book build 5-5 5-1 --rules standard --positions 200 --nodes 2000 --out mine.book"},
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "the book's `FILE`, which is new or the one to go on with (required)"},
			&cli.StringFlag{Name: "positions", Usage: "grow it to `N` positions", DefaultText: render.Count(defaultBookPositions)},
			&cli.StringFlag{Name: "nodes", Usage: "search each position for at least `N` nodes, and up to 64 times that on the main lines", DefaultText: render.Count(defaultBookNodes)},
			&cli.StringFlag{Name: "time", Usage: "stop after this `DURATION` in all (default: no limit)"},
			&cli.BoolFlag{Name: "no-store", Hidden: true},
		}, positionFlags()...),
		uses: usesInput | usesSolver,
		run:  runBookBuild,
	}
}

func runBookBuild(in *invocation) error {
	job, err := bookJob(in)
	if err != nil {
		return err
	}
	// The store stays closed, so that a book does not depend on earlier runs.
	if job.Solver, err = in.newSolver(solver.Options{Threads: in.threads, HashBytes: in.hashBytes, Store: book.Over(nil)}); err != nil {
		return err
	}
	ctx := in.ctx
	if in.limits.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, in.limits.Time)
		defer cancel()
	}
	var progress atomic.Pointer[render.Progress]
	job.Progress = func(p render.Progress) { progress.Store(&p) }
	stop := in.showLive(func() string { return cmp.Or(progress.Load(), &render.Progress{Noun: "positions"}).String() })
	outcome, err := job.Run(ctx)
	if stop(); err != nil {
		return err
	}
	return in.printFinding(outcome)
}

func bookJob(in *invocation) (job grow.Job, err error) {
	job = grow.Job{Path: in.flags.String("out"), Rules: in.rules, Nodes: cmp.Or(in.limits.Nodes, defaultBookNodes), Threads: in.threadCount()}
	if job.Path == "" || job.Path == stdoutName {
		return job, usageErrorf("book build needs --out FILE")
	} else if in.limits.Depth > 0 {
		return job, usageErrorf("book build has no --depth: give --nodes for each search, and --positions for the size")
	}
	if job.Positions, err = in.positiveFlag("positions", defaultBookPositions, book.MaxPositions); err != nil {
		return job, err
	}
	if len(in.args) == 0 {
		if !in.rulesGiven && !in.flags.IsSet("play") {
			return job, nil
		}
		in.args = []string{"start"}
	}
	item, err := in.soleItem()
	job.Root = new(item.Position())
	return job, err
}
