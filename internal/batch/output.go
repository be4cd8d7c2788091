package batch

import (
	"bufio"
	"io"
	"path/filepath"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// The formats of the output.
const (
	Table = "table"
	TSV   = "tsv"
	CSV   = "csv"
	JSON  = "json"
)

// Formats lists the formats, the default first.
func Formats() []string { return []string{Table, TSV, CSV, JSON} }

// FormatOf returns the format that a file's name asks for, or the default.
func FormatOf(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".tsv":
		return TSV
	case ".csv":
		return CSV
	case ".json", ".jsonl", ".ndjson":
		return JSON
	}
	return Table
}

// Layout says what the output holds.
type Layout struct {
	Format string
	// Moves adds the value of every move.
	Moves bool
	// Extra names the fields of Answer.Extra that get a column.
	Extra []string
	// Without names columns to leave out, in the formats that have columns.
	Without []string
}

// Writer is the Sink that writes answers as text. Reader reads every format back.
type Writer struct {
	out    *bufio.Writer
	layout Layout
	record render.Record
	// columns are chosen by the first answer.
	columns *columns
}

// NewWriter returns a buffered writer.
func NewWriter(w io.Writer, layout Layout) *Writer {
	return &Writer{out: bufio.NewWriterSize(w, 64<<10), layout: layout}
}

// Flush implements Sink.
func (w *Writer) Flush() error { return w.out.Flush() }

// Write implements Sink.
func (w *Writer) Write(a *Answer) error {
	if w.layout.Format == JSON {
		return w.writeLine(w.jsonLine(a))
	}
	if w.columns == nil {
		w.columns = newColumns(w.layout, a)
		if err := w.writeLine(w.columns.header()); err != nil {
			return err
		}
	}
	return w.writeLine(w.columns.line(a))
}

// writeLine keeps the line in one piece, so that a crash leaves whole rows.
func (w *Writer) writeLine(line []byte) error {
	if len(line) > w.out.Available() {
		if err := w.out.Flush(); err != nil {
			return err
		}
	}
	_, err := w.out.Write(line)
	return err
}

func (w *Writer) jsonLine(a *Answer) []byte {
	r := &w.record
	if a.File != "" {
		r.String("file", a.File)
	}
	if a.Line > 0 {
		r.Int("line", a.Line)
	}
	if a.ID != "" {
		r.String("id", a.ID)
	}
	if len(a.Columns) > 0 {
		r.Object("input", func() { addFields(r, a.Columns) })
	}
	if a.Err != nil {
		r.String("error", a.Err.Error())
		return r.Line()
	}
	r.Analysis(&a.Analysis)
	if w.layout.Moves {
		r.MoveValues(a.Analysis.Moves)
	}
	addFields(r, a.Extra)
	return r.Line()
}

func addFields(r *render.Record, fields []table.Field) {
	for _, f := range fields {
		if f.JSON {
			r.Raw(f.Name, []byte(render.Safe(f.Text)))
		} else {
			r.String(f.Name, f.Text)
		}
	}
}
