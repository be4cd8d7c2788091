package batch

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// column is a column of the output that is not carried from the input.
type column struct {
	name string
	cell func(*Answer) string
	// width is a guess at the widest cell, for an aligned table.
	width int
}

// columns lays answers out as rows: some columns of its own, those of the input,
// and the rest of its own.
type columns struct {
	grid          Grid
	before, after []column
	// carried gives the place in a row of each of the input's names that has one.
	carried  map[string]int
	headings []string
	cells    []string
}

// newColumns gives the first row's other columns a place each. Those that only
// later rows have share the column more_input.
func newColumns(layout Layout, first *Answer) *columns {
	c := &columns{grid: Grid{Format: layout.Format}, carried: map[string]int{}}
	c.before, c.after = delimitedColumns(layout), []column{{name: "more_input", cell: c.moreInput}}
	if layout.Format == Table {
		c.before, c.after = alignedColumns(layout, first)
	}
	var names table.Names
	for _, own := range slices.Concat(c.before, c.after) {
		names.Add(own.name)
	}
	unwanted := func(col column) bool { return slices.Contains(layout.Without, col.name) }
	c.before, c.after = slices.DeleteFunc(c.before, unwanted), slices.DeleteFunc(c.after, unwanted)
	for i, col := range c.before {
		c.headings = append(c.headings, col.name)
		c.grid.widen(i, col.width)
	}
	for _, f := range first.Columns {
		c.carried[f.Name] = len(c.headings)
		c.headings = append(c.headings, carriedHeading(f.Name, &names))
	}
	for _, col := range c.after {
		c.headings = append(c.headings, col.name)
	}
	c.cells = make([]string, len(c.headings))
	for i, cell := range c.fill(first) {
		c.grid.widen(i, min(utf8.RuneCountInString(cell), widestPadding))
	}
	return c
}

func carriedHeading(name string, names *table.Names) string {
	// The output's rules are those of its positions, whatever the input's were.
	if names.Has(name) || strings.EqualFold(name, "rules") {
		name = "input_" + name
	}
	return names.Add(name)
}

func (c *columns) fill(a *Answer) []string {
	clear(c.cells)
	for i, col := range c.before {
		c.cells[i] = col.cell(a)
	}
	for _, f := range a.Columns {
		if i, ok := c.carried[f.Name]; ok {
			c.cells[i] = f.Text
		}
	}
	for i, col := range c.after {
		c.cells[len(c.cells)-len(c.after)+i] = col.cell(a)
	}
	return c.cells
}

func (c *columns) moreInput(a *Answer) string {
	var more []table.Field
	for _, f := range a.Columns {
		if _, ok := c.carried[f.Name]; !ok {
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

func (c *columns) header() []byte { return c.grid.Line(c.headings...) }

func (c *columns) line(a *Answer) []byte { return c.grid.Line(c.fill(a)...) }
