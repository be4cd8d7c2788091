package batch

import (
	"bufio"
	"io"

	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// Writer is the Sink that writes answers as text. Package input reads every format back.
type Writer struct {
	out    *bufio.Writer
	layout Layout
	record render.Record
	// columns are chosen by the first answer.
	columns *columns
	// gap stands before the next report.
	gap string
}

// NewWriter returns a buffered writer.
func NewWriter(w io.Writer, layout Layout) *Writer {
	return &Writer{out: bufio.NewWriterSize(w, 64<<10), layout: layout}
}

// Flush implements Sink.
func (w *Writer) Flush() error { return w.out.Flush() }

// Write implements Sink.
func (w *Writer) Write(a *Answer) error {
	switch w.layout.Format {
	case JSON:
		return w.writeLine(w.jsonLine(a))
	case Text:
		report := w.layout.Report
		report.Notation, report.Played = a.Notation, a.LastMove()
		text := w.gap + report.Analysis(&a.Analysis)
		w.gap = "\n"
		return w.writeLine([]byte(text))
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
	if a.InTable || !w.layout.isBare() {
		addOrigin(r, a)
	}
	if a.Err != nil {
		r.String("error", a.Err.Error())
		return r.Line()
	}
	atLeast, bounded := w.layout.pliesAtLeast(&a.Analysis)
	r.AnalysisWith(&a.Analysis, atLeast, bounded)
	if w.layout.hasMoves() {
		r.MoveValues(a.Analysis.Moves)
	}
	addFields(r, a.Extra)
	return r.Line()
}

func addOrigin(r *render.Record, a *Answer) {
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
