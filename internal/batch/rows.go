package batch

import (
	"iter"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
)

// Row is an item of the input, and the position to answer for.
type Row struct {
	input.Item
	// Position is unset in a row that could not be read.
	Position game.Position
}

// RowOf returns the row for an item's last position.
func RowOf(item input.Item) Row {
	row := Row{Item: item}
	if item.Err == nil {
		row.Position = item.Position()
	}
	return row
}

// Rows returns a row for each item.
func Rows(items iter.Seq[input.Item]) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		items(func(item input.Item) bool { return yield(RowOf(item)) })
	}
}

// size is roughly the memory that the row holds on to.
func (r *Row) size() int {
	const perField, perPly = 48, 72
	size := len(r.ID) + len(r.Unread) + perPly*len(r.Plies)
	for _, f := range r.Columns {
		size += perField + len(f.Name) + len(f.Text)
	}
	return size
}
