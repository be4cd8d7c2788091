package batch

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// PositionColumn is the column that holds the positions, unless another is named.
const PositionColumn = "position"

// Row is a position of the input, or the error in its place.
type Row struct {
	File string
	// Line counts from 1. It is 0 where the row stands for a whole file, or for none.
	Line int
	ID   string
	// Input holds the row's other columns, or a game's tags.
	Input []table.Field
	// Position is where Moves, if there are any, lead from Start.
	Position, Start game.Position
	Moves           []game.Move
	// Notation, Notes and Warnings are those of notation.Item.
	Notation        notation.Notation
	Notes, Warnings []string
	Err             error
	// Unread is the cell that Err is about, if any.
	Unread string
}

// WasRead tells a row of the input, good or bad, from a file that gave none.
func (r Row) WasRead() bool { return r.Err == nil || r.Line > 0 }

// Positions returns every position from Start to Position; a bad row has none.
func (r Row) Positions() []game.Position {
	if r.Err != nil {
		return nil
	}
	positions := []game.Position{r.Start}
	for i, m := range r.Moves {
		positions = append(positions, positions[i].After(m))
	}
	return positions
}

// size is roughly the memory that the row holds on to.
func (r *Row) size() int {
	const perField = 48
	size := len(r.ID) + len(r.Unread)
	for _, f := range r.Input {
		size += perField + len(f.Name) + len(f.Text)
	}
	return size
}

// Reader turns files into rows.
type Reader struct {
	Notation notation.Options
	// Column holds the positions of a table.
	Column string
}

// Rows yields the positions of a table, or of any file that package notation
// reads. Live says that the text is a pipe or a terminal.
func (rd Reader) Rows(file string, text io.Reader, live bool) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		named := func(row Row) bool {
			row.File = file
			return yield(row)
		}
		switch input := table.Open(text, table.Options{Key: rd.Column, IsData: rd.isPosition, Live: live}); {
		case input.Rows != nil:
			input.Rows(func(record table.Row) bool { return named(rd.tableRow(record)) })
		case input.Paused:
			// Whoever waits for an answer to each line cannot be writing one long game.
			rd.lineRows(input.Text, named)
		default:
			rd.itemRows(input, named)
		}
	}
}

func (rd Reader) itemRows(input table.Input, yield func(Row) bool) {
	for item := range notation.Read(input.Text, rd.Notation) {
		if input.Headless = input.Headless && item.Err != nil; input.Headless {
			item.Err = fmt.Errorf("%w; if this is a table, it needs a header with a %s column", item.Err, rd.Column)
		}
		if !yield(ItemRow(item)) {
			return
		}
	}
}

func (rd Reader) isPosition(line string) bool {
	// A title such as "2024" can be read as moves.
	const shortest = len("5-5 5-1")
	item, err := notation.Parse(line, rd.Notation)
	return err == nil && len(item.Tags) == 0 && len(line) >= shortest
}

func (rd Reader) lineRows(text io.Reader, yield func(Row) bool) {
	for line, err := range textio.Lines(text) {
		row := Row{Line: line.Number, Err: err}
		if err == nil {
			if content := strings.TrimSpace(line.Text); content == "" || content[0] == '#' {
				continue
			}
			row.parse(line.Text, rd.Notation)
		}
		if !yield(row) {
			return
		}
	}
}

// ItemRow returns the row of a position or game, with its tags for columns.
func ItemRow(item notation.Item) Row {
	row := Row{Line: item.Line}
	var names table.Names
	for _, tag := range item.Tags {
		row.Input = append(row.Input, table.Field{Name: names.Add(tag.Name), Text: tag.Value})
	}
	row.take(item)
	return row
}

func (r *Row) take(item notation.Item) {
	if r.Err = item.Err; r.Err == nil {
		r.Position, r.Start, r.Moves = item.Position(), item.Start, item.Moves()
		r.Notation, r.Notes, r.Warnings = item.Notation, item.Notes, item.Warnings
	}
}

func (r *Row) parse(text string, opts notation.Options) {
	item, err := notation.Parse(text, opts)
	if item.Err = err; err != nil {
		r.Unread = text
	}
	r.take(item)
}

func (rd Reader) tableRow(record table.Row) Row {
	row := Row{Line: record.Line, Err: record.Err}
	var text string
	found := false
	for _, f := range record.Fields {
		switch {
		case f.Is(rd.Column):
			text, found = f.Text, true
		case f.Is("id"):
			row.ID = f.Text
		default:
			row.Input = append(row.Input, f)
		}
	}
	switch {
	case row.Err != nil:
	case !found:
		return rd.documentRow(row, record.Source)
	case strings.TrimSpace(text) == "":
		row.Err = fmt.Errorf("the %s cell is empty", rd.Column)
	default:
		row.parseCell(text, rd.Notation)
	}
	return row
}

// documentRow reads a JSON object that has no position field: it may be a replay.
func (rd Reader) documentRow(row Row, source string) Row {
	item, err := notation.Parse(source, rd.Notation)
	if err != nil || len(item.Plies) == 0 {
		row.Err = fmt.Errorf("the row has no %s field", rd.Column)
		return row
	}
	item.Line = row.Line
	return ItemRow(item)
}

// parseCell applies the rules column, unless the user has chosen the rules.
func (r *Row) parseCell(text string, opts notation.Options) {
	name, _ := table.Get(r.Input, "rules")
	if name = strings.TrimSpace(name); name == "" || opts.Rules != nil {
		r.parse(text, opts)
		return
	}
	rules, err := game.ParseRules(name)
	if err != nil {
		r.Err, r.Unread = fmt.Errorf("the rules column: %w", err), text
		return
	}
	opts.Rules = &rules
	r.parse(text, opts)
}
