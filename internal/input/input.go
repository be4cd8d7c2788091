// Package input is the one way from arguments, files, pipes and pasted text to
// positions and games. It tells words from file names and tables from other text,
// and leaves the notations to package notation.
package input

import (
	"context"
	"errors"
	"io"
	"iter"
	"sync/atomic"

	"github.com/uttt-analyze/uttt-analyze/notation"
)

// PositionColumn holds the positions of a table, unless another column is named.
const PositionColumn = "position"

// maxRowWarnings keeps a million odd rows from burying the rest of standard error.
const maxRowWarnings = 20

var errEmpty = errors.New("there is no position or game in it")

// Reader says how to read. The zero value detects the notation, and takes every
// game whole. Its sequences yield a broken item with Err set and go on, yield at
// least one item, and stop when their context ends.
type Reader struct {
	Notation notation.Options
	// Column holds the positions of a table, in place of PositionColumn.
	Column string
	// Ply, if not nil, cuts each game after so many plies.
	Ply *int
	// Play holds moves to add to each game, after Ply has cut it.
	Play string
	// Batch is for commands that expect files of rows. A file then wins over a
	// position of the same name, and lines that are typed are answered one by one.
	Batch bool

	// OpenStdin returns standard input, which only Args, Files and Open need.
	OpenStdin func() io.Reader
	// Redact, if not nil, hides the secrets in an argument that cannot be read.
	Redact func(string) string
	// Note and Warn, if not nil, are told each item's Notes, and its Warnings with
	// their place. Notes repeat, and each is worth showing once.
	Note, Warn func(string)

	bytesRead, bytesInAll atomic.Int64
	rowWarnings           int
}

// Text yields the positions and games of a text: a table, or anything that package
// notation reads. The name stands in messages, and may be empty.
func (r *Reader) Text(ctx context.Context, name string, text io.Reader) iter.Seq[Item] {
	return func(yield func(Item) bool) { r.readText(ctx, name, text, false, yield) }
}

func (r *Reader) readText(ctx context.Context, name string, text io.Reader, live bool, yield func(Item) bool) bool {
	empty := true
	for item := range r.items(text, live) {
		item.File, empty = name, false
		// An interrupt cuts the input short, perhaps in the middle of a row.
		if ctx.Err() != nil || !yield(r.finish(item)) {
			return false
		}
	}
	return ctx.Err() == nil && (!empty || yield(broken(name, errEmpty)))
}

func broken(file string, err error) Item { return Item{Item: notation.Item{Err: err}, File: file} }

// finish picks the item's position, and passes on what there is to say of it.
func (r *Reader) finish(item Item) Item {
	if item.Err == nil {
		item.Err = r.pick(&item.Item)
	}
	for _, note := range item.Notes {
		tell(r.Note, note)
	}
	for _, warning := range item.Warnings {
		if r.Batch || item.InTable {
			r.rowWarnings++
		}
		if r.rowWarnings <= maxRowWarnings {
			tell(r.Warn, Place(item.File, item.Line)+warning)
		} else if r.rowWarnings == maxRowWarnings+1 {
			r.rowWarnings++
			tell(r.Warn, "more rows have warnings, which are not shown")
		}
	}
	return item
}

func tell(listener func(string), text string) {
	if listener != nil {
		listener(text)
	}
}
