package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate/report"
	"github.com/uttt-analyze/uttt-analyze/internal/cluster"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

func annotateCommand() command {
	return command{
		name:    "annotate",
		args:    "MOVES|FILE...",
		summary: "Review games: the value of each move, the mistakes and why, the deciding move",
		details: "A move that worsens the proved result gets ??, and one that is proved to keep it gets no mark. " +
			"Otherwise a fall of 0.05, 0.10 or 0.15 in the expected score gets ?!, ? or ??. " +
			"The formats tsv and csv have a row for each move, which solve can read.",
		examples: []string{
			"uttt-analyze annotate positions/examples/game.pgn --html review.html",
			"uttt-analyze annotate 5-3 3-8 8-4 --game-time 1s",
			"uttt-analyze annotate positions/examples/game.pgn --format game",
			"uttt-analyze annotate positions/examples/game.pgn --summary",
		},
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "html", Usage: "also write the review to `FILE`, as one self-contained web page"},
			&cli.StringFlag{Name: "game-time", Usage: "spend at most this `DURATION` on each game (default: 10s, unless another limit is given)"},
			&cli.BoolFlag{Name: "summary", Usage: "in place of the reviews, give a row for each player: games, score, accuracy and marks by phase, wins thrown away"},
			columnFlag(),
		}, submitterFlags()...),
		uses:    usesInput | usesSearch | usesBook,
		formats: report.Formats(),
		run:     runAnnotate,
	}
}

func runAnnotate(in *invocation) error {
	gameTime, err := flagValue(in, "game-time", parseTimeLimit)
	if err != nil {
		return err
	}
	outputs, err := reviewOutputs(in)
	if err != nil {
		return err
	}
	runner, err := reviewRunner(in)
	if err != nil {
		return err
	}
	var failure error
	run := report.Run{Runner: runner, Budget: annotate.Budget{Position: in.limits, Game: gameTime}, Outputs: outputs, Broken: func(err error) {
		in.reportError(err)
		failure = errReported
	}}
	return cmp.Or(run.Do(in.ctx, in.items()), failure)
}

// reviewOutputs reads --format, --summary and --html. It opens the page's file before the long work.
func reviewOutputs(in *invocation) ([]report.Output, error) {
	var printed report.Output = &report.ReviewOutput{To: in.stdout, Format: in.format, Style: in.style}
	if in.flags.Bool("summary") {
		if in.format == report.GameFormat {
			return nil, usageErrorf("--summary is a table of players, which --format game cannot hold")
		}
		printed = &report.SummaryOutput{To: in.stdout, Format: in.format, Style: in.style}
	}
	path, err := flagValue(in, "html", parsePath)
	if err != nil || path == "" {
		return []report.Output{printed}, err
	}
	if holdsGames(path, in.args) {
		return nil, usageErrorf("--html names the page to write, and would overwrite the games in %s", path)
	}
	file, err := in.createFile(path)
	written := func() { in.notef("The page is in %s: open it in a browser.", path) }
	return []report.Output{printed, &report.PageOutput{File: file, Written: written}}, err
}

// holdsGames reports whether a file is one of the inputs, or has a game file's name.
func holdsGames(path string, inputs []string) bool {
	_, err := os.Stat(path)
	return isOneOf(path, inputs...) || err == nil && strings.EqualFold(filepath.Ext(path), ".pgn")
}

// reviewRunner reads the flags of the solver and the queue.
func reviewRunner(in *invocation) (annotate.Runner[inputItem], error) {
	s, err := in.openSolver()
	runner := annotate.Runner[inputItem]{
		Review:   annotate.With(s),
		InFlight: in.threadCount(),
		Progress: func(games int, done float64, elapsed time.Duration) {
			in.live.Set(render.Progress{Done: games, Noun: "reviewed", Fraction: done, Elapsed: elapsed}.String())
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
