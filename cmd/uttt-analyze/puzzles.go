package main

import (
	"cmp"
	"math"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/puzzle"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// puzzleHashBytes is ample for the default limits, and is taken once for each thread.
const puzzleHashBytes = 32 << 20

func puzzlesCommand() command {
	return command{
		name:    "puzzles",
		args:    "FILE...",
		summary: "Find puzzles in games, or make them from self-play",
		details: "A puzzle is a proved win in which exactly one move wins, and in which at each of the winner's later turns exactly one move wins fastest. " +
			"The pv is its solution.",
		examples: []string{
			"uttt-analyze puzzles --generate 5 --seed 1 --rules standard",
			"uttt-analyze puzzles positions/cases/traps.tsv --min-plies 5 --json",
		},
		flags: []cli.Flag{
			&cli.StringFlag{Name: "generate", Usage: "make `N` distinct puzzles from self-play"},
			&cli.StringFlag{Name: "seed", Value: "1", Usage: "the `NUMBER` that decides the games of --generate"},
			&cli.BoolFlag{Name: "graded", Usage: "with --generate: as many of each difficulty, easiest first"},
			&cli.StringFlag{Name: "min-plies", Usage: "the solution has at least `N` plies", DefaultText: "3"},
			&cli.StringFlag{Name: "max-plies", Usage: "the solution has at most `N` plies", DefaultText: "15"},
			&cli.StringFlag{Name: "nodes", Usage: "give up a proof after `N` nodes", DefaultText: "500000, or 10000 with --generate"},
			&cli.StringFlag{Name: "threads", Usage: "look through `N` games at once", DefaultText: "all cores"},
			outFlag(), columnFlag(),
		},
		uses:    usesInput,
		formats: batch.Formats(),
		run:     runPuzzles,
	}
}

func runPuzzles(in *invocation) error {
	finder, finderErr := puzzleFinder(in)
	destination, err := in.destination()
	job := puzzle.Job{Finder: finder, Destination: destination, Format: in.answerFormat(), SetProgress: in.live.Set}
	switch err = cmp.Or(finderErr, err); {
	case err != nil:
		return err
	case in.flags.IsSet("generate"):
		return generatePuzzles(in, job)
	case in.flags.IsSet("seed"), in.flags.IsSet("graded"):
		return usageErrorf("--seed and --graded go with --generate")
	}
	reader := in.reader()
	reader.Batch = true
	return quietly(job.FromGames(in.ctx, reader.Args(in.ctx, in.args)))
}

// puzzleFinder lets the default of one bound on the length yield to the other bound.
func puzzleFinder(in *invocation) (puzzle.Finder, error) {
	const defaultMin, defaultMax = 3, 15
	most, mostErr := in.positiveFlag("max-plies", 0, math.MaxInt32)
	least, leastErr := in.positiveFlag("min-plies", min(defaultMin, cmp.Or(most, defaultMin)), game.MaxPlies)
	most = min(cmp.Or(most, max(defaultMax, least+4)), game.MaxPlies)
	switch {
	case mostErr != nil || leastErr != nil:
		return puzzle.Finder{}, cmp.Or(mostErr, leastErr)
	case least > most:
		return puzzle.Finder{}, usageErrorf("--min-plies %d is more than --max-plies %d", least, most)
	case in.limits.Depth != 0:
		return puzzle.Finder{}, usageErrorf("puzzles takes --max-plies, not --depth")
	}
	threads := in.threadCount()
	return puzzle.Finder{
		Criteria:  puzzle.Criteria{MinPlies: least, MaxPlies: most, Nodes: in.limits.Nodes, Time: in.limits.Time},
		Threads:   threads,
		HashBytes: max(min(puzzleHashBytes, cmp.Or(in.hashBytes/int64(threads), solver.DefaultHashBytes)), minHashBytes),
	}, nil
}

func generatePuzzles(in *invocation, job puzzle.Job) error {
	count, err := in.positiveFlag("generate", 0, math.MaxInt32)
	if err != nil {
		return err
	}
	seed, err := parseInteger(in.flags.String("seed"))
	if err != nil {
		return usageErrorf("--seed %q: %w", in.flags.String("seed"), err)
	}
	if len(in.args) > 0 {
		return usageErrorf("--generate plays its own games, and was given %q", in.args[0])
	}
	return job.FromSelfPlay(in.ctx, puzzle.Order{Rules: in.rules, Count: count, Seed: uint64(seed), Graded: in.flags.Bool("graded")})
}
