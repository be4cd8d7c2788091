package table

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

// dialect is what stands between the cells of a row.
type dialect string

// aligned is a table for people: see AlignedCell.
const aligned dialect = Gap

// dialectOf reports whether the line is a header with the key, and of what kind.
func dialectOf(line, key string) (dialect, bool) {
	if !strings.Contains(strings.ToLower(line), strings.ToLower(key)) {
		return "", false
	}
	for _, d := range []dialect{"\t", ",", ";", aligned} {
		cells := d.split(line, &lineQueue{})
		isComment := strings.HasPrefix(line, "#") && (cells[0] != "#" || d == aligned)
		if !isComment && slices.ContainsFunc(cells, func(name string) bool { return Field{Name: name}.Is(key) }) {
			return d, true
		}
	}
	return "", false
}

func (d dialect) rows(text io.Reader, headerLine int, key string) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		next, stop := iter.Pull2(textio.Lines(text))
		defer stop()
		lines := &lineQueue{pull: next}
		var h header
		for line, ok := lines.next(); ok; line, ok = lines.next() {
			row := Row{Line: line.Number, Err: line.err}
			switch {
			case line.err != nil:
			case line.Number == headerLine:
				names := d.split(line.Text, lines)
				if len(names) > MaxColumns {
					yield(Row{Line: line.Number, Err: errTooWide})
					return
				}
				h = newHeader(names)
				continue
			case line.Number < headerLine, isFence(line.Text), d.isComment(line.Text, h, key):
				continue
			default:
				cells := d.split(line.Text, lines)
				if isEmpty(cells) || slices.Equal(cells, h.written) {
					continue
				}
				row.Fields, row.Err = h.fields(cells)
			}
			if !yield(row) {
				return
			}
		}
	}
}

// isComment lets a full row start with a number such as #12.
func (d dialect) isComment(line string, h header, key string) bool {
	rest, marked := strings.CutPrefix(strings.TrimLeft(line, " "), "#")
	if !marked || len(h.names) == 0 || (Field{Name: h.names[0]}).Is(key) {
		return marked
	}
	first, _, _ := strings.Cut(rest, string(d))
	_, err := strconv.ParseUint(first, 10, 64)
	return err != nil || len(d.split(line, &lineQueue{})) != len(h.names)
}

func isEmpty(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// header gives each column a name of its own.
type header struct {
	written, names []string
}

func newHeader(written []string) header {
	h := header{written: written}
	var names Names
	for i, name := range written {
		if name == "" {
			name = "column_" + strconv.Itoa(i+1)
		}
		h.names = append(h.names, names.Add(name))
	}
	return h
}

// fields refuses cells beyond the header: one that was split by mistake would
// otherwise be read cut short.
func (h header) fields(cells []string) ([]Field, error) {
	fields := make([]Field, 0, len(h.names))
	for i, name := range h.names {
		field := Field{Name: name}
		if i < len(cells) {
			field.Text = cells[i]
		}
		if h.written[i] != "" || field.Text != "" {
			fields = append(fields, field)
		}
	}
	if len(cells) > len(h.names) && !isEmpty(cells[len(h.names):]) {
		return fields, fmt.Errorf("the row has %d cells and the header %d: put quotes around a cell that holds the separator", len(cells), len(h.names))
	}
	return fields, nil
}

// Names hands out column names that differ in more than letter case.
type Names struct {
	uses map[string]int
}

// Has reports whether the name is taken.
func (n *Names) Has(name string) bool { return n.uses[strings.ToLower(name)] > 0 }

// Add takes the name, with a number after it if it is taken already.
func (n *Names) Add(name string) string {
	if n.uses == nil {
		n.uses = map[string]int{}
	}
	lower := strings.ToLower(name)
	if n.uses[lower]++; n.uses[lower] > 1 {
		return n.Add(name + "_" + strconv.Itoa(n.uses[lower]))
	}
	return name
}
