package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

const (
	// A game that someone brought is worth more work than one of an endless supply.
	nodesForGames    = 500_000
	nodesForSelfPlay = 10_000
)

// Job is a whole run of the puzzles command.
type Job struct {
	Finder
	batch.Destination
	Format string
	// SetProgress shows a line of progress.
	SetProgress func(string)
}

// writer leaves out the columns that are alike for all puzzles, and the work, so
// that the same command writes the same file.
func (j Job) writer(out io.Writer, extra []string, without ...string) *batch.Writer {
	without = append(without, "status", "plies_at_most", "plies_at_least", "expected", "depth", "nodes", "time_ms")
	return batch.NewWriter(out, batch.Layout{Format: j.Format, Extra: extra, Without: without})
}

func answerOf(source input.Item, p Puzzle) *batch.Answer {
	return &batch.Answer{
		Row: batch.Row{Item: source, Position: p.Position}, Analysis: p.Analysis,
		Extra: []table.Field{{Name: "difficulty", Text: p.Difficulty.String()}},
	}
}

// FromSelfPlay writes the puzzles that the order asks for.
func (j Job) FromSelfPlay(ctx context.Context, order Order) error {
	j.Nodes = cmp.Or(j.Nodes, nodesForSelfPlay)
	start, made := time.Now(), 0
	order.Progress = func(done int) {
		j.SetProgress(render.Progress{Done: done, Noun: "puzzles", Fraction: float64(done) / float64(order.Count), Elapsed: time.Since(start)}.String())
	}
	err := j.Write(func(out io.Writer) error {
		writer := j.writer(out, []string{"difficulty"}, "file", "line", "error", "more_input")
		err := j.Generate(ctx, order, func(p Puzzle) error {
			made++
			return cmp.Or(writer.Write(answerOf(input.Item{ID: strconv.Itoa(made)}, p)), writer.Flush())
		})
		if errors.Is(err, ErrBarren) && made > 0 {
			return batch.IncompleteError{Cause: err}
		}
		return err
	})
	if err == nil {
		j.Note(render.Plural(made, "puzzle", "puzzles") + " in " + render.Duration(time.Since(start)))
	}
	return err
}

// FromGames writes the puzzles of one game after another.
func (j Job) FromGames(ctx context.Context, games iter.Seq[input.Item]) error {
	j.Nodes = cmp.Or(j.Nodes, nodesForGames)
	h, start := harvest{seen: Distinct{}}, time.Now()
	err := j.Write(func(out io.Writer) error {
		h.writer = j.writer(out, []string{"ply", "difficulty"})
		readAny := false
		for item, found := range Search(ctx, j.Finder, games, func(item input.Item) []game.Position { return item.Positions() }) {
			if readAny = readAny || item.WasRead(); item.Err != nil {
				j.Report(item.Failure())
			}
			if err := cmp.Or(found.Err, h.write(item, found), h.writer.Flush()); err != nil {
				return err
			}
			j.SetProgress(h.describe(time.Since(start)))
		}
		if !readAny {
			return cmp.Or(ctx.Err(), batch.ErrReported)
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	if j.Note(h.describe(time.Since(start))); h.badGames > 0 {
		return batch.ErrReported
	}
	return nil
}

// harvest writes and counts what games held.
type harvest struct {
	writer                            *batch.Writer
	seen                              Distinct
	games, puzzles, inDoubt, badGames int
}

func (h *harvest) write(item input.Item, found Found) error {
	if item.Err != nil {
		h.badGames++
		return h.writer.Write(&batch.Answer{Row: batch.RowOf(item)})
	}
	h.games++
	h.inDoubt += found.InDoubt
	for _, p := range found.Puzzles {
		if !h.seen.Add(p.Position) {
			continue
		}
		h.puzzles++
		answer := answerOf(item, p)
		if len(item.Plies) > 0 {
			answer.Extra = append(answer.Extra, table.Field{Name: "ply", Text: strconv.Itoa(p.Position.Ply() - item.Start.Ply() + 1), JSON: true})
		}
		if err := h.writer.Write(answer); err != nil {
			return err
		}
	}
	return nil
}

func (h *harvest) describe(elapsed time.Duration) string {
	text := fmt.Sprintf("%s from %s in %s", render.Plural(h.puzzles, "puzzle", "puzzles"), render.Plural(h.games, "game", "games"), render.Duration(elapsed))
	if h.inDoubt > 0 {
		text += fmt.Sprintf("; %s left open by the limit on nodes", render.Plural(h.inDoubt, "position", "positions"))
	}
	return text
}
