package main

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const defaultEvalTime = 2 * time.Second

func evalCommand() command {
	return command{
		name:    "eval",
		args:    "POSITION|FILE",
		summary: "Show the verdict, the best line, and the value of every move",
		details: "The search stops early once every value is exact. Ctrl-C prints and stores what is known. " +
			"With no limit given, a position that the book or the store knows is answered at once. " +
			"Many positions are a batch, as in solve: on all cores, in input order, with a table's other columns kept.",
		examples: []string{
			"uttt-analyze eval 5-5 5-1 1-5 --rules standard",
			"uttt-analyze eval positions/examples/endgame.txt --time 10s --svg board.svg",
			"uttt-analyze eval positions/cases/traps.tsv --nodes 1000 --out labels.csv",
		},
		flags: append(positionFlags(),
			&cli.StringFlag{Name: "top", Usage: "in text, show only the best `N` rows of moves", DefaultText: "all"},
			outFlag(),
			&cli.StringFlag{Name: "svg", Usage: "also draw the board and its values in `FILE` (one position only)"},
			&cli.StringFlag{Name: "time", Usage: "search each position for at most this `DURATION` (default: 2s; no limit with --nodes or --depth)"},
		),
		uses:    usesInput | usesSearch | usesBook,
		formats: append([]string{batch.Text}, batch.Formats()...),
		run:     runEval,
	}
}

func runEval(in *invocation) error {
	job, err := in.batchJob(in.reader())
	top, topErr := in.positiveFlag("top", 0, 1<<30)
	if err = cmp.Or(err, topErr); err != nil {
		return err
	}
	job.Layout.Estimates, job.Layout.Report.Top = true, top
	if job.Path == "" {
		job.Layout.Report.Style = in.style
	}
	job.Request = solver.Request{Goal: solver.GoalMoves, Limits: in.limits}
	if !in.limited() {
		job.Request.Limits.Time, job.Request.Recall, job.Request.Book = defaultEvalTime, true, true
	}
	// Input that is all broken needs neither a table nor a store.
	open := sync.OnceValues(in.openSolver)
	job.Solve = func(ctx context.Context, p game.Position, r solver.Request) (solver.Analysis, error) {
		engine, err := open()
		if err != nil {
			return solver.Analysis{}, batch.FatalError{Cause: err}
		}
		return engine.Evaluate(ctx, p, r), nil
	}
	if in.flags.IsSet("svg") {
		return evalWithPicture(in, job, in.flags.String("svg"))
	}
	return quietly(job.Run(in.ctx))
}

func evalWithPicture(in *invocation, job batch.Job, path string) error {
	switch {
	case path == "" || path == stdinName:
		return usageErrorf("--svg must name a file")
	case input.IsOneOf(path, in.args...):
		return usageErrorf("--svg %s would replace the input", path)
	}
	item, err := input.Sole(in.ctx, job.Items)
	if err != nil {
		return err
	}
	// The file is made first, so that a bad path does not cost a long search.
	file, err := in.createFile(path)
	if err != nil {
		return err
	}
	var picture string
	job.Items, job.Each = slices.Values([]input.Item{item}), func(a *batch.Answer) { picture = in.reportOn(&item).SVG(&a.Analysis) }
	if err = job.Run(in.ctx); picture == "" {
		return err
	}
	if _, err := io.WriteString(file, picture); err != nil {
		return err
	}
	return cmp.Or(file.Commit(), err)
}
