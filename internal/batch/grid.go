package batch

import (
	"strings"
	"unicode/utf8"

	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// widestPadding keeps one long cell from pushing all later rows apart.
const widestPadding = 120

// Grid lays out rows of cells as Table, TSV or CSV. A cell stays text in a terminal
// and in a spreadsheet, and package input reads the rows back.
type Grid struct {
	Format string
	// widths are what a Table pads to. Rows are written as they come, so they grow.
	widths []int
	buffer []byte
}

// Fit widens the columns of a Table for cells that are still to come.
func (g *Grid) Fit(cells ...string) {
	for i, cell := range cells {
		g.widen(i, utf8.RuneCountInString(cell))
	}
}

func (g *Grid) widen(column, width int) {
	if column == len(g.widths) {
		g.widths = append(g.widths, 0)
	}
	if width <= widestPadding {
		g.widths[column] = max(g.widths[column], width)
	}
}

// Line returns a row of at least one cell, with its line end. The bytes are valid
// until the next call.
func (g *Grid) Line(cells ...string) []byte {
	line := g.buffer[:0]
	for i, cell := range cells {
		switch g.Format {
		case Table:
			line = g.appendPadded(line, i, table.AlignedCell(render.Safe(cell)))
		case CSV:
			line = append(append(line, table.DelimitedCell(safeCell(cell))...), ',')
		default:
			line = append(append(line, table.DelimitedCell(safeCell(cell))...), '\t')
		}
	}
	for line = line[:len(line)-1]; g.Format == Table && line[len(line)-1] == ' '; {
		line = line[:len(line)-1]
	}
	line = append(line, '\n')
	g.buffer = line
	return line
}

func (g *Grid) appendPadded(line []byte, column int, cell string) []byte {
	length := utf8.RuneCountInString(cell)
	g.widen(column, length)
	line = append(line, cell...)
	for range g.widths[column] - length {
		line = append(line, ' ')
	}
	return append(line, table.Gap...)
}

// safeCell keeps the tabs and line breaks that quotes can hold.
func safeCell(text string) string {
	if !strings.ContainsAny(text, "\t\n") {
		return render.Safe(text)
	}
	parts := strings.Split(text, "\t")
	for i, part := range parts {
		parts[i] = render.SafeLines(part)
	}
	return strings.Join(parts, "\t")
}
