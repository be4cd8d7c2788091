package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/uttt-analyze/uttt-analyze/internal/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// This file holds what solve and puzzles share: rows in, and answers out.

const (
	// maxRowWarnings keeps a million odd rows from burying the rest of standard error.
	maxRowWarnings = 20
	partialSuffix  = ".partial"
)

func rowFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "out", Usage: "write the answers to `FILE`, which appears only when it is whole; .tsv, .csv, .json and .jsonl choose the format"},
		&cli.StringFlag{Name: "column", Usage: "the `NAME` of the column that holds the positions", DefaultText: batch.PositionColumn},
	}
}

func (in *invocation) threadCount() int { return cmp.Or(in.threads, runtime.GOMAXPROCS(0)) }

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

// answerFormat lets the name of --out choose the format, unless a flag does.
func (in *invocation) answerFormat() string {
	if in.flags.IsSet("format") || in.json() {
		return in.format
	}
	return batch.FormatOf(in.flags.String("out"))
}

// writeAnswers gives fill standard output, or the file of --out. What an
// interrupted run has written is kept beside that file, never under its name.
func (in *invocation) writeAnswers(fill func(io.Writer) error) error {
	path := in.flags.String("out")
	switch {
	case !in.flags.IsSet("out") || path == stdinName:
		return fill(in.stdout)
	case path == "":
		return usageErrorf("--out must name a file")
	case in.isInputFile(path):
		return usageErrorf("--out %s would replace the input", path)
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	switch err = fill(file); {
	case err == nil:
		return file.Commit()
	case errors.Is(err, context.Canceled), errors.As(err, new(incompleteError)):
		kept, keepErr := file.CommitBeside(partialSuffix)
		if keepErr != nil {
			return keepErr
		}
		in.notef("The answers so far are in %s.", kept)
	}
	return err
}

// incompleteError is a failure after which the answers so far are worth keeping.
type incompleteError struct{ error }

func (in *invocation) isInputFile(path string) bool {
	output, err := os.Stat(path)
	for _, name := range in.args {
		if input, inputErr := os.Stat(name); err == nil && inputErr == nil && input.Mode().IsRegular() && os.SameFile(input, output) {
			return true
		}
	}
	return false
}

// showLive keeps the live line up to date until the returned function is called.
func (in *invocation) showLive(text func() string) (stop func()) {
	ticker := time.NewTicker(200 * time.Millisecond)
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-ticker.C:
				if line := text(); line != "" {
					in.live.Set(line)
				} else {
					in.live.Clear()
				}
			case <-stopping:
				in.live.Clear()
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		close(stopping)
		<-stopped
	}
}
