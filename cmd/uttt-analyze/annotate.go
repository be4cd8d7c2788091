package main

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/report"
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
	gameTime, err := flagValue(in, "game-time", parseTimeLimit)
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
	for task := range runner.Run(in.ctx, in.reviewTasks(annotate.Budget{Position: in.limits, Game: gameTime})) {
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

func (in *invocation) reviewRunner() (annotate.Runner[input], error) {
	s, err := in.openSolver()
	started := time.Now()
	runner := annotate.Runner[input]{
		Review: func(ctx context.Context, job annotate.Job) (annotate.Review, error) {
			return annotate.Run(ctx, s, job), nil
		},
		InFlight: in.threadCount(),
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
