package batch

import (
	"io"
	"iter"

	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// Items is notation.Read for a text that may also be a table. Games keep their
// comments and variations, and a table's other columns are dropped.
func (rd Reader) Items(text io.Reader) iter.Seq[notation.Item] {
	input := table.Open(text, table.Options{Key: rd.Column, IsData: rd.isPosition})
	if input.Rows == nil {
		return notation.Read(input.Text, rd.Notation)
	}
	return func(yield func(notation.Item) bool) {
		input.Rows(func(record table.Row) bool { return yield(rd.tableItem(record)) })
	}
}

func (rd Reader) tableItem(record table.Row) notation.Item {
	if _, found := table.Get(record.Fields, rd.Column); !found && record.Source != "" {
		// A JSON object that has no position field may be a replay.
		item, err := notation.Parse(record.Source, rd.Notation)
		item.Line, item.Err = record.Line, err
		return item
	}
	row := rd.tableRow(record)
	return notation.Item{
		Game:     notation.Game{Start: row.Start, Variation: notation.NewVariation(row.Moves)},
		Notation: row.Notation, Line: row.Line, Notes: row.Notes, Warnings: row.Warnings, Err: row.Err,
	}
}
