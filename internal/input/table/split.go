package table

import (
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

// split returns the cells of the row that starts with the line. It is not
// encoding/csv because there one stray quote costs every row after it; here a
// quote that does not close properly is just a character.
func (d dialect) split(line string, more *lineQueue) []string {
	if d == aligned {
		return splitAligned(line)
	}
	cells := make([]string, 0, strings.Count(line, string(d))+1)
	for found := true; found; {
		cell, rest, quoted := d.cutQuoted(line, more)
		if quoted {
			line, found = strings.CutPrefix(rest, string(d))
		} else {
			cell, line, found = strings.Cut(line, string(d))
			cell = strings.TrimSpace(cell)
		}
		cells = append(cells, strings.TrimPrefix(cell, guard))
	}
	return cells
}

// cutQuoted reads a cell in quotes, which may go on over more lines. If there is
// no such cell, it gives those lines back.
func (d dialect) cutQuoted(text string, more *lineQueue) (cell, rest string, ok bool) {
	if text, ok = strings.CutPrefix(strings.TrimLeft(text, " "), `"`); !ok {
		return "", "", false
	}
	var content strings.Builder
	var taken []queuedLine
	for content.Len() <= textio.MaxLine {
		before, after, closed := strings.Cut(text, `"`)
		content.WriteString(before)
		if closed && strings.HasPrefix(after, `"`) {
			content.WriteByte('"')
			text = after[1:]
			continue
		}
		if closed {
			if rest = strings.TrimLeft(after, " "); rest == "" || strings.HasPrefix(rest, string(d)) {
				return content.String(), rest, true
			}
			break
		}
		line, ok := more.next()
		if !ok {
			break
		}
		if taken = append(taken, line); line.err != nil {
			break
		}
		content.WriteByte('\n')
		text = line.Text
	}
	more.giveBack(taken)
	return "", "", false
}

func splitAligned(line string) []string {
	var cells []string
	for cell := range strings.SplitSeq(line, Gap) {
		switch cell = strings.TrimSpace(cell); cell {
		case "":
		case emptyAligned:
			cells = append(cells, "")
		default:
			cells = append(cells, strings.TrimPrefix(cell, guard))
		}
	}
	return cells
}

// lineQueue is a source of lines that takes some back. The zero value is empty.
type lineQueue struct {
	pull func() (textio.Line, error, bool)
	// returned holds the next line last.
	returned []queuedLine
}

type queuedLine struct {
	textio.Line
	err error
}

func (q *lineQueue) next() (line queuedLine, ok bool) {
	if last := len(q.returned) - 1; last >= 0 {
		line, q.returned = q.returned[last], q.returned[:last]
		return line, true
	}
	if q.pull != nil {
		line.Line, line.err, ok = q.pull()
	}
	return line, ok
}

func (q *lineQueue) giveBack(lines []queuedLine) {
	slices.Reverse(lines)
	q.returned = append(q.returned, lines...)
}
