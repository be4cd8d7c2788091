package main

import (
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

func perftCommand() command {
	return command{
		name:     "perft",
		args:     "POSITION",
		summary:  "Count the move sequences of exactly N plies",
		details:  "The count tests a move generator against this one. It runs on one thread.",
		examples: []string{"uttt-analyze perft start --depth 5 --rules standard"},
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "depth", Usage: "count sequences of `N` plies (required)"},
		}, positionFlags()...),
		uses: usesInput,
		run:  runPerft,
	}
}

func runPerft(in *invocation) error {
	if !in.flags.IsSet("depth") {
		return usageErrorf("perft needs --depth N")
	}
	depth, err := parseBetween(in.flags.String("depth"), 0, game.MaxPlies)
	if err != nil {
		return usageErrorf("--depth: %w", err)
	}
	return in.eachItem(func(item *inputItem) error { return perft(in, item.Position(), depth) })
}

func perft(in *invocation, p game.Position, depth int) error {
	start := time.Now()
	nodes, err := game.Perft(in.ctx, p, depth)
	if err != nil {
		return err
	}
	elapsed := time.Since(start)
	if !in.json() {
		_, err = fmt.Fprintf(in.stdout, "%d sequences at depth %d under %s rules, in %s\n", nodes, depth, p.Rules(), render.Duration(elapsed))
		return err
	}
	var record render.Record
	record.Position(p)
	record.Int("depth", depth)
	record.Uint("nodes", nodes)
	record.Int("time_ms", render.Milliseconds(elapsed))
	return in.printRecord(&record)
}
