package textio

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"strings"
)

// MaxJSON is the most bytes that a value may have. It has room for a game's replay.
const MaxJSON = 8 << 20

var (
	errLongJSON = errors.New("a JSON value is longer than the limit of 8 MiB, so the rest was not read")
	errOpenList = errors.New("the JSON list has no closing ]: the file may be cut short")
)

// JSONValue is the text of a value, sound or not, and the line on which it starts.
type JSONValue struct {
	Line int
	// Text is not empty, and is valid until the next value.
	Text []byte
}

// JSONSplitter finds where values start and end. Unlike json.Decoder it counts
// lines, and goes on after a broken value.
type JSONSplitter struct {
	text            *bufio.Reader
	line            int
	inList, inValue bool
	buffer          []byte
	err             error
}

// NewJSONSplitter returns a splitter for decoded text that starts on the given line.
func NewJSONSplitter(text *bufio.Reader, line int) *JSONSplitter {
	return &JSONSplitter{text: text, line: line}
}

// Values yields the values, whether they follow each other or stand in lists. An error is the last.
func (s *JSONSplitter) Values() iter.Seq2[JSONValue, error] {
	return func(yield func(JSONValue, error) bool) {
		for s.skipToValue() {
			line := s.line
			if text := s.value(); !s.failed() && !yield(JSONValue{line, text}, nil) {
				return
			}
		}
		if s.failed() {
			yield(JSONValue{Line: s.line}, s.err)
		} else if s.inList {
			yield(JSONValue{Line: s.line}, errOpenList)
		}
	}
}

// Open reports whether a value or a list has begun and not ended.
func (s *JSONSplitter) Open() bool { return s.inList || s.inValue }

func (s *JSONSplitter) failed() bool { return s.err != nil && !errors.Is(s.err, io.EOF) }

func (s *JSONSplitter) peek() (byte, bool) {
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
func (s *JSONSplitter) take() {
	b, _ := s.text.ReadByte()
	if b == '\n' {
		s.line++
	}
	if s.buffer = append(s.buffer, b); len(s.buffer) > MaxJSON {
		s.err = errLongJSON
	}
}

func (s *JSONSplitter) takeUntil(stops string) {
	for b, ok := s.peek(); ok && strings.IndexByte(stops, b) < 0; b, ok = s.peek() {
		s.take()
	}
}

func (s *JSONSplitter) skipToValue() bool {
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
func (s *JSONSplitter) value() []byte {
	s.inValue = true
	defer func() { s.inValue = false }()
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
func (s *JSONSplitter) takeString() bool {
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
func (s *JSONSplitter) takeNested() {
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
