package batch

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// widestPadding keeps one long cell from pushing all later rows apart.
const widestPadding = 120

// column is a column of the output.
type column struct {
	name string
	cell func(*Answer) string
	// width is what an aligned table pads to. Rows are written as they come, so it
	// starts as a guess and grows.
	width int
}

// columns lays answers out as rows of TSV, CSV or an aligned table.
type columns struct {
	format string
	list   []column
	// carried holds the input's names that have a column of their own.
	carried map[string]bool
	buffer  []byte
}

// newColumns gives the first row's other columns a place each. Those that only
// later rows have share the column more_input.
func newColumns(layout Layout, first *Answer) *columns {
	c := &columns{format: layout.Format, carried: map[string]bool{}}
	before, after := delimitedColumns(layout), []column{{name: "more_input", cell: c.moreInput}}
	if c.format == Table {
		before, after = alignedColumns(layout, first)
	}
	var names table.Names
	for _, own := range slices.Concat(before, after) {
		names.Add(own.name)
	}
	c.list = before
	for _, f := range first.Columns {
		c.carried[f.Name] = true
		c.list = append(c.list, carriedColumn(f.Name, &names))
	}
	c.list = slices.DeleteFunc(append(c.list, after...), func(col column) bool { return slices.Contains(layout.Without, col.name) })
	for i, col := range c.list {
		c.list[i].width = max(col.width, min(utf8.RuneCountInString(col.cell(first)), widestPadding))
	}
	return c
}

func carriedColumn(name string, names *table.Names) column {
	heading := name
	// The output's rules are those of its positions, whatever the input's were.
	if names.Has(heading) || strings.EqualFold(heading, "rules") {
		heading = "input_" + heading
	}
	return column{name: names.Add(heading), cell: func(a *Answer) string {
		if i := slices.IndexFunc(a.Columns, func(f table.Field) bool { return f.Name == name }); i >= 0 {
			return a.Columns[i].Text
		}
		return ""
	}}
}

func (c *columns) moreInput(a *Answer) string {
	var more []table.Field
	for _, f := range a.Columns {
		if !c.carried[f.Name] {
			more = append(more, f)
		}
	}
	if more == nil {
		return ""
	}
	var r render.Record
	addFields(&r, more)
	return strings.TrimSpace(string(r.Line()))
}

func (c *columns) header() []byte {
	return c.join(func(col *column) string { return col.name })
}

func (c *columns) line(a *Answer) []byte {
	return c.join(func(col *column) string { return col.cell(a) })
}

func (c *columns) join(text func(*column) string) []byte {
	line := c.buffer[:0]
	for i := range c.list {
		col := &c.list[i]
		switch c.format {
		case Table:
			line = col.appendPadded(line, table.AlignedCell(render.Safe(text(col))))
		case CSV:
			line = append(append(line, table.DelimitedCell(safeCell(text(col)))...), ',')
		default:
			line = append(append(line, table.DelimitedCell(safeCell(text(col)))...), '\t')
		}
	}
	for line = line[:len(line)-1]; c.format == Table && line[len(line)-1] == ' '; {
		line = line[:len(line)-1]
	}
	line = append(line, '\n')
	c.buffer = line
	return line
}

func (col *column) appendPadded(line []byte, cell string) []byte {
	length := utf8.RuneCountInString(cell)
	if length <= widestPadding {
		col.width = max(col.width, length)
	}
	line = append(line, cell...)
	for range col.width - length {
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

func positive(n int) string {
	if n <= 0 {
		return ""
	}
	return strconv.Itoa(n)
}
