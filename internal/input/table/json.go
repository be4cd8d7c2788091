package table

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
)

// maxJSONRow has room for a game's replay, which is one object.
const maxJSONRow = 8 << 20

var (
	errLongJSONRow = errors.New("a JSON value is longer than the limit of 8 MiB, so the rest was not read")
	errOpenList    = errors.New("the JSON list has no closing ]: the file may be cut short")
)

// jsonRows yields the objects of a text, whether they follow each other or stand
// in lists. A string is a row that has only the key.
func jsonRows(text *bufio.Reader, firstLine int, key string) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		s := jsonSplitter{text: text, line: firstLine}
		for s.skipToValue() {
			row := Row{Line: s.line}
			value := s.value()
			if s.failed() {
				break
			}
			if row.Fields, row.Err = jsonFields(value, key); value[0] == '{' {
				row.Source = string(value)
			}
			if !yield(row) {
				return
			}
		}
		if s.failed() {
			yield(Row{Line: s.line, Err: s.err})
		} else if s.inList {
			yield(Row{Line: s.line, Err: errOpenList})
		}
	}
}

// jsonSplitter finds where values start and end. Unlike json.Decoder it counts
// lines, and goes on after a broken value.
type jsonSplitter struct {
	text   *bufio.Reader
	line   int
	inList bool
	buffer []byte
	err    error
}

func (s *jsonSplitter) failed() bool { return s.err != nil && !errors.Is(s.err, io.EOF) }

func (s *jsonSplitter) peek() (byte, bool) {
	if s.err != nil {
		return 0, false
	}
	var next []byte
	if next, s.err = s.text.Peek(1); s.err != nil {
		return 0, false
	}
	return next[0], true
}

// take moves the byte that peek returned to the buffer.
func (s *jsonSplitter) take() {
	b, _ := s.text.ReadByte()
	if b == '\n' {
		s.line++
	}
	if s.buffer = append(s.buffer, b); len(s.buffer) > maxJSONRow {
		s.err = errLongJSONRow
	}
}

func (s *jsonSplitter) takeUntil(stops string) {
	for b, ok := s.peek(); ok && bytes.IndexByte([]byte(stops), b) < 0; b, ok = s.peek() {
		s.take()
	}
}

func (s *jsonSplitter) skipToValue() bool {
	for b, ok := s.peek(); ok; b, ok = s.peek() {
		s.buffer = s.buffer[:0]
		switch {
		case b == '#', b == '/', b == '`':
			// A comment, or a fence of Markdown.
			s.takeUntil("\n")
		case b == '[' && !s.inList, b == ']' && s.inList:
			s.inList = !s.inList
			s.take()
		case b <= ' ', b == ',':
			s.take()
		default:
			return true
		}
	}
	return false
}

// value returns at least one byte, which is valid until the next call.
func (s *jsonSplitter) value() []byte {
	first, _ := s.peek()
	s.take()
	switch {
	case first == '"':
		s.takeString()
	case first == '{', first == '[':
		s.takeNested()
	case s.inList:
		s.takeUntil(",]\n")
	default:
		s.takeUntil("\n")
	}
	return s.buffer
}

// takeString takes the rest of a string, and reports whether it closed on its line.
func (s *jsonSplitter) takeString() bool {
	escaped := false
	for b, ok := s.peek(); ok && b != '\n'; b, ok = s.peek() {
		s.take()
		if b == '"' && !escaped {
			return true
		}
		escaped = b == '\\' && !escaped
	}
	return false
}

// takeNested takes the rest of an object or list. A broken one ends with a line
// that leaves a string open, or before a line that can only start the next row.
func (s *jsonSplitter) takeNested() {
	firstLine, last := s.line, s.buffer[0]
	for depth := 1; depth > 0; {
		b, ok := s.peek()
		if !ok || b == '{' && depth == 1 && last != ':' && s.line > firstLine {
			return
		}
		if b == '{' && !s.inList && s.line == firstLine+1 && last != '[' && s.buffer[len(s.buffer)-1] == '\n' {
			return
		}
		s.take()
		switch b {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			if !s.takeString() {
				return
			}
		}
		if b > ' ' {
			last = b
		}
	}
}

// jsonFields returns an object's members in their order, without the nulls.
func jsonFields(value []byte, key string) ([]Field, error) {
	if bytes.Contains(value, []byte("NaN")) {
		value = nanAsNull(value)
	}
	if !json.Valid(value) {
		return nil, fmt.Errorf("the row is not valid JSON: %w", json.Unmarshal(value, new(any)))
	}
	if value[0] == '"' {
		return []Field{jsonField(key, value)}, nil
	}
	if value[0] != '{' {
		return nil, errors.New("the row is not a JSON object")
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	_, _ = decoder.Token() // The value is valid, so decoding cannot fail.
	var fields []Field
	var names Names
	for decoder.More() {
		token, _ := decoder.Token()
		name, _ := token.(string)
		var member json.RawMessage
		_ = decoder.Decode(&member)
		if string(member) != "null" {
			fields = append(fields, jsonField(names.Add(name), member))
		}
	}
	return fields, nil
}

var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN`)

// nanAsNull mends what Python writes for a missing number.
func nanAsNull(value []byte) []byte {
	return stringOrNaN.ReplaceAllFunc(value, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte("null")
	})
}

func jsonField(name string, valid []byte) Field {
	field := Field{Name: name, JSON: valid[0] != '"'}
	if field.JSON {
		var compact bytes.Buffer
		_ = json.Compact(&compact, valid)
		field.Text = compact.String()
	} else {
		_ = json.Unmarshal(valid, &field.Text)
	}
	return field
}
