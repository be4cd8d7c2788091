package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/puzzle"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

const (
	// A game that someone brought is worth more work than one of an endless supply.
	nodesForGames    = 500_000
	nodesForSelfPlay = 10_000
	// puzzleHashBytes is ample for those limits, and is taken once for each thread.
	puzzleHashBytes = 32 << 20
)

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
	finder, err := in.puzzleFinder()
	switch {
	case err != nil:
		return err
	case in.flags.IsSet("generate"):
		return in.generatePuzzles(finder)
	case in.flags.IsSet("seed"), in.flags.IsSet("graded"):
		return usageErrorf("--seed and --graded go with --generate")
	}
	return in.findPuzzles(finder)
}

// puzzleFinder lets the default of one bound on the length yield to the other bound.
func (in *invocation) puzzleFinder() (puzzle.Finder, error) {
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

// puzzleLayout leaves out the columns that are alike for all puzzles, and the
// work, so that the same command writes the same file.
func (in *invocation) puzzleLayout(extra []string, without ...string) batch.Layout {
	return batch.Layout{
		Format:  in.answerFormat(),
		Extra:   extra,
		Without: append(without, "status", "plies_at_most", "expected", "depth", "nodes", "time_ms"),
	}
}

func puzzleAnswer(item inputItem, p puzzle.Puzzle) *batch.Answer {
	return &batch.Answer{Row: batch.Row{Item: item, Position: p.Position}, Analysis: p.Analysis, Extra: []table.Field{{Name: "difficulty", Text: p.Difficulty.String()}}}
}

func (in *invocation) generatePuzzles(finder puzzle.Finder) error {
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
	finder.Nodes = cmp.Or(finder.Nodes, nodesForSelfPlay)
	start, made := time.Now(), 0
	order := puzzle.Order{Rules: in.rules, Count: count, Seed: uint64(seed), Graded: in.flags.Bool("graded"), Progress: func(done int) {
		in.live.Set(render.Progress{Done: done, Noun: "puzzles", Fraction: float64(done) / float64(count), Elapsed: time.Since(start)}.String())
	}}
	err = in.writeAnswers(func(out io.Writer) error {
		writer := batch.NewWriter(out, in.puzzleLayout([]string{"difficulty"}, "file", "line", "error", "more_input"))
		err := finder.Generate(in.ctx, order, func(p puzzle.Puzzle) error {
			made++
			return cmp.Or(writer.Write(puzzleAnswer(inputItem{ID: strconv.Itoa(made)}, p)), writer.Flush())
		})
		if errors.Is(err, puzzle.ErrBarren) && made > 0 {
			return incompleteError{err}
		}
		return err
	})
	if err == nil {
		in.notef("%s in %s", render.Plural(made, "puzzle", "puzzles"), render.Duration(time.Since(start)))
	}
	return err
}

// puzzleSearch writes the puzzles of one game after another.
type puzzleSearch struct {
	writer                            *batch.Writer
	seen                              puzzle.Distinct
	games, puzzles, inDoubt, badGames int
}

func (in *invocation) findPuzzles(finder puzzle.Finder) error {
	finder.Nodes = cmp.Or(finder.Nodes, nodesForGames)
	search, start := puzzleSearch{seen: puzzle.Distinct{}}, time.Now()
	err := in.writeAnswers(func(out io.Writer) error {
		search.writer = batch.NewWriter(out, in.puzzleLayout([]string{"ply", "difficulty"}))
		reader, readAny := in.reader(), false
		reader.Batch = true
		for row, found := range puzzle.Search(in.ctx, finder, reader.Args(in.ctx, in.args), func(item inputItem) []game.Position { return item.Positions() }) {
			readAny = readAny || row.WasRead()
			if row.Err != nil {
				in.reportError(row.Failure())
			}
			if err := cmp.Or(found.Err, search.write(row, found), search.writer.Flush()); err != nil {
				return err
			}
			in.live.Set(search.describe(time.Since(start)))
		}
		if !readAny {
			return cmp.Or(in.ctx.Err(), errReported)
		}
		return in.ctx.Err()
	})
	if err != nil {
		return err
	}
	in.notef("%s", search.describe(time.Since(start)))
	if search.badGames > 0 {
		return errReported
	}
	return nil
}

func (s *puzzleSearch) write(row inputItem, found puzzle.Found) error {
	if row.Err != nil {
		s.badGames++
		return s.writer.Write(&batch.Answer{Row: batch.RowOf(row)})
	}
	s.games++
	s.inDoubt += found.InDoubt
	for _, p := range found.Puzzles {
		if !s.seen.Add(p.Position) {
			continue
		}
		s.puzzles++
		answer := puzzleAnswer(row, p)
		if len(row.Plies) > 0 {
			answer.Extra = append(answer.Extra, table.Field{Name: "ply", Text: strconv.Itoa(p.Position.Ply() - row.Start.Ply() + 1), JSON: true})
		}
		if err := s.writer.Write(answer); err != nil {
			return err
		}
	}
	return nil
}

func (s *puzzleSearch) describe(elapsed time.Duration) string {
	text := fmt.Sprintf("%s from %s in %s", render.Plural(s.puzzles, "puzzle", "puzzles"), render.Plural(s.games, "game", "games"), render.Duration(elapsed))
	if s.inDoubt > 0 {
		text += fmt.Sprintf("; %s left open by the limit on nodes", render.Plural(s.inDoubt, "position", "positions"))
	}
	return text
}
