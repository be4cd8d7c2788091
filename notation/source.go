package notation

import (
	"errors"
	"iter"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/textio"
)

var errBinary = errors.New("this is not a text file")

// line is a line of input. Its fields are those of the text after plain.
type line struct {
	number int
	text   string
	fields []string
	err    error
}

func newLine(number int, text string) line {
	return line{number: number, text: text, fields: strings.Fields(plain(text))}
}

// blank reports whether the line is empty, a comment, or a rule drawn across the page.
func (l line) blank() bool {
	if len(l.fields) == 0 {
		return l.err == nil
	}
	return l.isComment() || (len(l.text) >= 3 && strings.Trim(strings.Join(l.fields, ""), "-=_+|~:") == "")
}

func (l line) isComment() bool {
	if len(l.fields) == 0 {
		return false
	}
	first := l.fields[0]
	return first[0] == '#' || first[0] == '%' || strings.HasPrefix(first, "//") || strings.HasPrefix(first, "```")
}

// source hands out lines, and reads no further ahead than it is asked to look.
type source struct {
	next  func() (textio.Line, error, bool)
	ahead []line
	ended bool
}

func newSource(lines iter.Seq2[textio.Line, error]) (s *source, stop func()) {
	next, stop := iter.Pull2(lines)
	return &source{next: next}, stop
}

// peek returns the line that comes after i others, or an empty one past the end.
func (s *source) peek(i int) (line, bool) {
	for len(s.ahead) <= i && !s.ended {
		text, err, ok := s.next()
		switch {
		case !ok:
			s.ended = true
		case strings.Contains(text.Text, "\x00"):
			s.ahead, s.ended = append(s.ahead, line{number: text.Number, err: errBinary}), true
		default:
			l := newLine(text.Number, text.Text)
			l.err = err
			s.ahead = append(s.ahead, l)
		}
	}
	if i >= len(s.ahead) {
		return line{}, false
	}
	return s.ahead[i], true
}

func (s *source) more() bool {
	_, ok := s.peek(0)
	return ok
}

// skip drops lines that have been looked at.
func (s *source) skip(count int) { s.ahead = s.ahead[min(count, len(s.ahead)):] }

func (s *source) skipBlank() { s.skipWhile(line.blank) }

// skipEmpty leaves comments and rules, and returns the next line.
func (s *source) skipEmpty() line {
	return s.skipWhile(func(l line) bool { return len(l.fields) == 0 && l.err == nil })
}

func (s *source) skipWhile(unwanted func(line) bool) line {
	for {
		l, ok := s.peek(0)
		if !ok || !unwanted(l) {
			return l
		}
		s.skip(1)
	}
}

// lookAhead is how many lines are searched for the end of a title.
const lookAhead = 1000

// following yields the lines after the next one that are not blank, within lookAhead.
func (s *source) following() iter.Seq[line] {
	return func(yield func(line) bool) {
		for i := 1; i <= lookAhead; i++ {
			l, ok := s.peek(i)
			if !ok || (!l.blank() && !yield(l)) {
				return
			}
		}
	}
}

func (s *source) close() { s.ahead, s.ended = nil, true }
