package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// maxRowWarnings keeps a million odd rows from burying the rest of standard error.
const maxRowWarnings = 20

func rowFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "out", Usage: "write the answers to `FILE`, which appears only when it is whole; .tsv, .csv, .json and .jsonl choose the format"},
		&cli.StringFlag{Name: "column", Usage: "the `NAME` of the column that holds the positions", DefaultText: batch.PositionColumn},
	}
}

// rows yields the position that the arguments spell, or else the rows of the files
// that they name. A file that cannot be read, or holds nothing, is a bad row.
func (in *invocation) rows(tracker *batch.Tracker) iter.Seq[batch.Row] {
	reader := batch.Reader{Notation: in.notationOptions(), Column: cmp.Or(strings.TrimSpace(in.flags.String("column")), batch.PositionColumn)}
	return func(yield func(batch.Row) bool) {
		if !in.namesFiles() {
			words := strings.Join(in.args, " ")
			item, err := notation.Parse(words, reader.Notation)
			if item.Err = err; err == nil || strings.Contains(words, " ") && !in.argumentsAreFiles(err) {
				yield(batch.ItemRow(item))
				return
			}
		}
		for _, name := range in.fileNames() {
			if !in.fileRows(name, reader, tracker, yield) {
				return
			}
		}
	}
}

// namesFiles reports whether the arguments plainly stand for files, not for a position.
func (in *invocation) namesFiles() bool {
	return in.fileNames()[0] == stdinName || slices.ContainsFunc(in.args, func(name string) bool {
		_, err := os.Stat(name)
		return err == nil
	})
}

func (in *invocation) fileRows(name string, reader batch.Reader, tracker *batch.Tracker, yield func(batch.Row) bool) bool {
	file, err := in.openFile(name)
	if err != nil {
		return yield(batch.Row{File: name, Err: err})
	}
	defer file.Close()
	_, regular := regularSize(name)
	empty := true
	for row := range reader.Rows(name, tracker.Counting(file), !regular) {
		// An interrupt cuts the input short, perhaps in the middle of a row.
		if empty = false; in.ctx.Err() != nil || !yield(row) {
			return false
		}
	}
	return in.ctx.Err() == nil && (!empty || yield(batch.Row{File: name, Err: errors.New("there is no position or game in it")}))
}

// inputBytes returns the size of the files together, or 0 if one is a stream.
func (in *invocation) inputBytes() (total int64) {
	for _, name := range in.fileNames() {
		size, _ := regularSize(name)
		if name == stdinName {
			return 0
		}
		total += size
	}
	return total
}

func regularSize(name string) (size int64, regular bool) {
	if info, err := os.Stat(name); name != stdinName && err == nil && info.Mode().IsRegular() {
		return info.Size(), true
	}
	return 0, false
}

// rowAnnouncer returns a function that shows a row's notes and warnings.
func (in *invocation) rowAnnouncer() func(*batch.Row) {
	warnings := 0
	return func(row *batch.Row) {
		for _, note := range row.Notes {
			in.noteOnce("note: " + note)
		}
		for _, warning := range row.Warnings {
			if warnings++; warnings <= maxRowWarnings {
				in.warnf("%s%s", placeOf(row.File, row.Line), warning)
			} else {
				in.noteOnce("warning: more rows have warnings, which are not shown")
			}
		}
	}
}

func placeOfRow(row *batch.Row) string {
	place := placeOf(row.File, row.Line)
	if row.ID != "" {
		place += "id " + row.ID + ": "
	}
	return place
}

// rowError names the row's place, unless the error is about the file and names it.
func rowError(row *batch.Row) error {
	if row.Line == 0 && row.File != stdinName && strings.Contains(row.Err.Error(), row.File) {
		return row.Err
	}
	return fmt.Errorf("%s%w", placeOfRow(row), row.Err)
}
