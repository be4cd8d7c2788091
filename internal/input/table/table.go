// Package table streams the rows of TSV, CSV, JSON Lines and JSON arrays, as
// spreadsheets and scripts really save them, and writes cells that are safe to
// open in a spreadsheet.
package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

const (
	// headBytes is how far into a text its header may be.
	headBytes = 64 << 10
	// maxTitleLines is how many lines, besides blanks and comments, may stand above it.
	maxTitleLines = 20
	// MaxColumns is also the most that a spreadsheet opens.
	MaxColumns = 16_384
)

var errTooWide = errors.New("there are more columns than the limit of 16,384")

// Field is a named cell.
type Field struct {
	Name, Text string
	// JSON says that Text is a JSON number, boolean, list or object, not a string.
	JSON bool
}

// Row is a record of a table, or the error in its place.
type Row struct {
	// Line is where the row starts, counted from 1.
	Line   int
	Fields []Field
	// Source is the text of a row that is a JSON object.
	Source string
	Err    error
}

// Get returns the text of the first field with the name, in any letter case.
func Get(fields []Field, name string) (string, bool) {
	for _, f := range fields {
		if f.Is(name) {
			return f.Text, true
		}
	}
	return "", false
}

// Is reports whether the field has the name, in any letter case.
func (f Field) Is(name string) bool { return strings.EqualFold(strings.TrimSpace(f.Name), name) }

// Options say how to recognise a table.
type Options struct {
	// Key is the column that a header must have.
	Key string
	// IsData reports whether a line means something by itself. It cannot be a
	// title then, so the search for a header ends there.
	IsData func(line string) bool
	// Live says that the text may come from someone who waits for answers.
	Live bool
}

// Input is a text that has been looked at. It has either Rows or Text.
type Input struct {
	Rows iter.Seq[Row]
	// Text is the whole of a text that is no table, decoded.
	Text io.Reader
	// Paused says that a live text stopped after its first line, and did not end.
	Paused bool
	// Headless says that the text starts like a table, but for a header with the key.
	Headless bool
}

var (
	// longWord is in a header or a position, and in no list of moves.
	longWord   = regexp.MustCompile(`\pL{3}`)
	jsonObject = regexp.MustCompile(`^(\[\s*)?\{\s*["}]`)
	// A list of short strings is a list of moves, not of rows.
	jsonList = regexp.MustCompile(`^\[\s*(\]\s*$|"(?i:start)"|"[^"]{12})`)
	// jsonOpening is too little to tell JSON from a game record.
	jsonOpening = regexp.MustCompile(`^(\[\s*)?\{?\s*$`)
)

// Open reads as little of r as it takes to see whether it is a table. A failure
// to read comes out of the result.
func Open(r io.Reader, opts Options) Input {
	h := head{source: &patientReader{source: textio.NewReader(r)}}
	h.text = bufio.NewReaderSize(h.source, headBytes)
	var start jsonStart
	headless := false
	for titles := 0; titles <= maxTitleLines; {
		offset := h.offset
		line, ok := h.nextLine()
		if !ok {
			break
		}
		if d, ok := dialectOf(line, opts.Key); ok {
			return Input{Rows: d.rows(h.text, h.lines, opts.Key)}
		}
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || strings.HasPrefix(line, "//") {
			continue
		}
		if start.add(line, offset, h.lines) {
			_, _ = h.text.Discard(start.offset) // That much has arrived.
			return Input{Rows: jsonRows(h.text, start.line, opts.Key)}
		}
		if titles == 0 && opts.Live && start.opening == "" && h.paused() {
			return Input{Text: h.text, Paused: true}
		}
		if opts.IsData(line) {
			break
		}
		if titles++; titles == 1 {
			headless = start.opening == "" && strings.ContainsAny(line, "\t,;") && longWord.MatchString(line)
		}
	}
	return Input{Text: h.text, Headless: headless}
}

// jsonStart finds the line on which JSON begins. The first line with a bracket
// decides, since game records use brackets too.
type jsonStart struct {
	opening      string
	offset, line int
}

func (s *jsonStart) add(text string, offset, line int) (found bool) {
	switch {
	case s.opening == "" && (text[0] == '[' || text[0] == '{'):
		*s = jsonStart{text, offset, line}
	case s.opening != "" && jsonOpening.MatchString(s.opening):
		s.opening += text
	}
	return jsonObject.MatchString(s.opening) || jsonList.MatchString(s.opening)
}

// isFence knows the lines around a table that was copied from Markdown.
func isFence(line string) bool { return strings.HasPrefix(line, "```") }

// head looks at the first lines of a text, and leaves them to be read again.
type head struct {
	source        *patientReader
	text          *bufio.Reader
	offset, lines int
}

// nextLine cuts short a line that runs past headBytes.
func (h *head) nextLine() (string, bool) {
	for {
		arrived, _ := h.text.Peek(h.text.Buffered())
		line, _, whole := bytes.Cut(arrived[h.offset:], []byte{'\n'})
		text := string(line)
		if !whole {
			if _, err := h.text.Peek(len(arrived) + 1); err == nil {
				continue
			}
		}
		h.offset = min(h.offset+len(line)+1, len(arrived))
		h.lines++
		return text, whole || text != ""
	}
}

func (h *head) paused() bool { return h.offset == h.text.Buffered() && h.source.paused() }
