package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/report"
	"github.com/uttt-analyze/uttt-analyze/internal/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/internal/cluster"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

const formatGame = "game"

func annotateCommand() command {
	return command{
		name:    "annotate",
		args:    "MOVES|FILE...",
		summary: "Review games: the value of each move, the mistakes, the deciding move",
		details: "A move that worsens the proved result gets ??, and one that is proved to keep it gets no mark. " +
			"Otherwise a fall of 0.05, 0.10 or 0.15 in the expected score gets ?!, ? or ??.",
		examples: []string{
			"uttt-analyze annotate positions/examples/game.pgn --html review.html",
			"uttt-analyze annotate 5-3 3-8 8-4 --game-time 1s",
			"uttt-analyze annotate positions/examples/game.pgn --format game",
		},
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "html", Usage: "also write the review to `FILE`, as one self-contained web page"},
			&cli.StringFlag{Name: "game-time", Usage: "spend at most this `DURATION` on each game (default: 10s, unless another limit is given)"},
		}, submitterFlags()...),
		uses:    usesInput | usesSearch,
		formats: []string{formatText, formatJSON, formatGame},
		run:     runAnnotate,
	}
}

func runAnnotate(in *invocation) error {
	budget, err := in.reviewBudget()
	if err != nil {
		return err
	}
	pageFile, err := in.createPageFile()
	if err != nil {
		return err
	}
	runner, err := in.reviewRunner()
	if err != nil {
		return err
	}
	out := reviewOutput{in: in, pageFile: pageFile}
	for task := range runner.Run(in.ctx, in.reviewTasks(budget)) {
		if task.Err != nil && in.ctx.Err() != nil {
			continue
		} else if task.Err != nil {
			task.Source.Err = fmt.Errorf("%s%w", task.Source.place(), task.Err)
		}
		if err := out.add(&report.Game{Item: task.Source.Item, File: task.Source.file, Review: task.Review}); err != nil {
			return err
		}
	}
	return out.finish()
}

func (in *invocation) reviewBudget() (budget annotate.Budget, err error) {
	budget.Position = in.limits
	if text := in.flags.String("game-time"); in.flags.IsSet("game-time") {
		if budget.Game, err = parseTimeLimit(text); err != nil {
			return budget, usageErrorf("--game-time %q: %w", text, err)
		}
	}
	return budget, nil
}

func (in *invocation) reviewRunner() (annotate.Runner[input], error) {
	s, err := in.openSolver()
	started := time.Now()
	runner := annotate.Runner[input]{
		Review: func(ctx context.Context, job annotate.Job) (annotate.Review, error) {
			return annotate.Run(ctx, s, job), nil
		},
		InFlight: cmp.Or(in.threads, runtime.GOMAXPROCS(0)),
		Progress: func(games int, done float64) {
			in.live.Set(render.Progress{Done: games, Noun: "reviewed", Fraction: done, Elapsed: time.Since(started)}.String())
		},
	}
	if err != nil || !in.flags.IsSet("queue") {
		return runner, err
	}
	queue, err := in.openQueue(s)
	if err == nil {
		runner.Review, runner.InFlight = queue.Review, cluster.InFlight
	}
	return runner, err
}

func (in *invocation) reviewTasks(budget annotate.Budget) iter.Seq[*annotate.Task[input]] {
	return func(yield func(*annotate.Task[input]) bool) {
		for i := range in.inputs() {
			task := &annotate.Task[input]{Source: i}
			if i.Err == nil {
				task.Job = &annotate.Job{Start: i.Start, Moves: i.Moves(), Budget: budget}
			}
			if !yield(task) {
				return
			}
		}
	}
}

// createPageFile opens the file of --html, if any, before the long work.
func (in *invocation) createPageFile() (*atomicfile.File, error) {
	if !in.flags.IsSet("html") {
		return nil, nil
	}
	path, err := parsePath(in.flags.String("html"))
	if err != nil {
		return nil, usageErrorf("--html: %w", err)
	}
	if holdsGames(path, in.args) {
		return nil, usageErrorf("--html names the page to write, and would overwrite the games in %s", path)
	}
	file, err := atomicfile.Create(path)
	if err == nil {
		in.atExit(file.Discard)
	}
	return file, err
}

// holdsGames reports whether a file is one of the inputs, or has a game file's name.
func holdsGames(path string, inputs []string) bool {
	file, err := os.Stat(path)
	if err != nil {
		return false
	}
	for _, name := range inputs {
		if other, err := os.Stat(name); err == nil && os.SameFile(file, other) {
			return true
		}
	}
	return strings.EqualFold(filepath.Ext(path), ".pgn")
}

// reviewOutput prints each review as it comes, and gathers them for the page.
type reviewOutput struct {
	in       *invocation
	pageFile *atomicfile.File
	page     report.Page
	reviewed int
	failure  error
}

func (o *reviewOutput) add(g *report.Game) error {
	if o.pageFile != nil {
		o.page.Add(g)
	}
	text := ""
	switch {
	case o.in.json():
		text = string(report.JSON(g))
	case g.Err != nil:
	case o.in.format == formatGame:
		text = report.GameFile(g)
	default:
		text = report.Text(g, o.in.style)
	}
	if g.Err != nil {
		o.in.reportError(g.Err)
		o.failure = errReported
	} else if o.reviewed++; o.reviewed > 1 && !o.in.json() {
		text = "\n" + text
	}
	_, err := io.WriteString(o.in.stdout, text)
	return err
}

func (o *reviewOutput) finish() error {
	if o.pageFile == nil || o.reviewed == 0 {
		return o.failure
	}
	if err := o.page.Write(o.pageFile); err != nil {
		return err
	}
	return cmp.Or(o.pageFile.Commit(), o.failure)
}
