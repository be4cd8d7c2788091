package input

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

const idColumn = "id"

func (r *Reader) column() string { return cmp.Or(strings.TrimSpace(r.Column), PositionColumn) }

// items reads a text as a table, or else by package notation. Live says that the
// text is a pipe or a terminal.
func (r *Reader) items(text io.Reader, live bool) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		switch found := table.Open(text, table.Options{Key: r.column(), IsData: r.isPosition, Live: live}); {
		case found.Rows != nil:
			found.Rows(func(row table.Row) bool { return yield(r.rowItem(row)) })
		case found.Paused:
			// Whoever waits for an answer to each line cannot be writing one long game.
			r.lineItems(found.Text, yield)
		default:
			r.textItems(found, yield)
		}
	}
}

func (r *Reader) isPosition(line string) bool {
	// A title such as "2024" can be read as moves.
	const shortest = len("5-5 5-1")
	item, err := notation.Parse(line, r.Notation)
	return err == nil && len(item.Tags) == 0 && len(line) >= shortest
}

func (r *Reader) textItems(found table.Input, yield func(Item) bool) {
	for item := range notation.Read(found.Text, r.Notation) {
		if found.Headless = found.Headless && item.Err != nil; found.Headless {
			item.Err = fmt.Errorf("%w; if this is a table, it needs a header with a %s column, or --column to name another", item.Err, r.column())
		}
		if !yield(itemOf(item)) {
			return
		}
	}
}

func (r *Reader) lineItems(text io.Reader, yield func(Item) bool) {
	for line, err := range textio.Lines(text) {
		item := Item{Item: notation.Item{Line: line.Number, Err: err}}
		if err == nil {
			if content := strings.TrimSpace(line.Text); content == "" || content[0] == '#' {
				continue
			}
			item.parse(line.Text, r.Notation)
		}
		if !yield(item) {
			return
		}
	}
}

// itemOf gives a position or game its tags for columns.
func itemOf(read notation.Item) Item {
	item := Item{Item: read}
	var names table.Names
	for _, tag := range read.Tags {
		item.Columns = append(item.Columns, table.Field{Name: names.Add(tag.Name), Text: tag.Value})
	}
	return item
}

func (i *Item) parse(text string, opts notation.Options) {
	line := i.Line
	i.Item, _ = notation.Parse(text, opts)
	if i.Line = line; i.Err != nil {
		i.Unread = text
	}
}

func (r *Reader) rowItem(row table.Row) Item {
	item := Item{Item: notation.Item{Line: row.Line, Err: row.Err}, InTable: true}
	column, text, found := r.column(), "", false
	for _, f := range row.Fields {
		switch {
		case f.Is(column):
			text, found = f.Text, true
		case f.Is(idColumn):
			item.ID = f.Text
		default:
			item.Columns = append(item.Columns, f)
		}
	}
	switch {
	case item.Err != nil:
	case !found:
		return r.objectItem(item, row.Source)
	case strings.TrimSpace(text) == "":
		item.Err = fmt.Errorf("the %s cell is empty", column)
	default:
		item.parseCell(text, r.Notation)
	}
	return item
}

// objectItem reads a JSON object that lacks the column: it may hold a game or a board.
func (r *Reader) objectItem(row Item, source string) Item {
	read, err := notation.Parse(source, r.Notation)
	if r.column() != PositionColumn && (err != nil || len(read.Plies) == 0) {
		err = fmt.Errorf("the row has no %s field", r.column())
	}
	if row.Err = err; err != nil {
		return row
	}
	item := itemOf(read)
	item.Line, item.ID, item.InTable = row.Line, row.ID, true
	item.Columns = slices.DeleteFunc(item.Columns, func(f table.Field) bool { return f.Is(idColumn) })
	return item
}

// parseCell applies the rules column, unless the user has chosen the rules.
func (i *Item) parseCell(text string, opts notation.Options) {
	name, _ := table.Get(i.Columns, "rules")
	if name = strings.TrimSpace(name); name != "" && opts.Rules == nil {
		rules, err := game.ParseRules(name)
		if err != nil {
			i.Err, i.Unread = fmt.Errorf("the rules column: %w", err), text
			return
		}
		opts.Rules = &rules
	}
	i.parse(text, opts)
}
