// Package convert writes positions and games in another notation, or games as a
// table of their positions.
package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// Converter writes one item after another.
type Converter struct {
	To notation.Notation
	// Format is batch.Text or batch.JSON, or for EveryPly also batch.TSV or batch.CSV.
	Format string
	// Position writes a game's last position, and EveryPly a row for each of its positions.
	Position, EveryPly bool
	Out                io.Writer
	// Note is told what the notation has no place for.
	Note func(string)

	// count includes the broken items, so that mending one renumbers no game.
	count     int
	previous  string
	hasHeader bool
	record    render.Record
}

// Write converts an item. Its error has the item's place, unless it is one of writing.
func (c *Converter) Write(item *input.Item) error {
	if c.count++; item.Err != nil {
		return item.Failure()
	}
	write := c.whole
	if c.EveryPly {
		write = c.plies
	}
	text, err := write(item)
	if err != nil {
		return fmt.Errorf("%s%w", item.Place(), err)
	}
	_, err = c.Out.Write(text)
	return err
}

func (c *Converter) whole(item *input.Item) ([]byte, error) {
	g := item.Game
	if c.Position {
		g = notation.Game{Start: item.Position()}
	}
	text, lost, err := c.To.Convert(g)
	if err != nil {
		return nil, err
	}
	for _, loss := range lost {
		c.Note(loss)
	}
	if c.Format == batch.JSON {
		return c.jsonLine(g.Position(), text), nil
	}
	// A blank line sets off texts of several lines.
	gap := ""
	if c.previous != "" && strings.Contains(c.previous+text, "\n") {
		gap = "\n"
	}
	c.previous = text
	return []byte(gap + text + "\n"), nil
}

func (c *Converter) jsonLine(p game.Position, text string) []byte {
	c.record.Position(p)
	c.record.String("notation", string(c.To))
	c.record.String("text", text)
	return c.record.Line()
}

var headings = []string{"id", "ply", input.PositionColumn, "move", "result", "text"}

// plies returns a row for each position, with the move that was played in it.
func (c *Converter) plies(item *input.Item) ([]byte, error) {
	var rows bytes.Buffer
	grid, width := batch.Grid{Format: c.Format}, len(headings)
	if c.To == notation.Native {
		width--
	}
	if !c.hasHeader && c.Format != batch.JSON {
		rows.Write(grid.Line(headings[:width]...))
	}
	id, result := cmp.Or(item.ID, item.Tag("id"), strconv.Itoa(c.count)), resultOf(item)
	for ply, p := range item.Positions() {
		text, err := c.To.FormatPosition(p)
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", ply, err)
		}
		move := ""
		if ply < len(item.Plies) {
			move = item.Plies[ply].Move.String()
		}
		if c.Format != batch.JSON {
			rows.Write(grid.Line([]string{id, strconv.Itoa(ply), notation.FormatPosition(p), move, result, text}[:width]...))
			continue
		}
		c.record.String("id", id)
		if c.record.Int("ply", ply); move != "" {
			c.record.String("move", move)
		}
		c.record.String("result", result)
		rows.Write(c.jsonLine(p, text))
	}
	c.hasHeader = true
	return rows.Bytes(), nil
}

// resultOf prefers the recorded result, which may come from a resignation or a clock.
func resultOf(item *input.Item) string {
	column, _ := table.Get(item.Columns, "result")
	for _, recorded := range []string{item.Result, column} {
		if slices.Contains([]string{"1-0", "0-1", "1/2-1/2"}, recorded) {
			return recorded
		}
	}
	end := item.Position()
	return notation.ResultOf(end.Status())
}
