package notation

import (
	"errors"
	"fmt"
)

// The most bytes and tokens that one game or JSON object may have.
const (
	maxRecord = 4 << 20
	maxTokens = 200_000
)

var errLongRecord = errors.New("the game is longer than the limit of 4 MiB or 200,000 words")

// record is one position or game as it was written, before its notation and rules are settled.
type record struct {
	line int
	tags []Tag
	// layout is the first position, or nil for the empty board or a Position tag.
	layout *layout
	tokens []token
	result string
	// named is the notation that the wording gives away, if any.
	named    Notation
	warnings []string
	err      error
}

// recordOf sorts the tokens of one game.
func recordOf(tokens []token) record {
	r := record{line: tokens[0].line, tokens: make([]token, 0, len(tokens))}
	for _, t := range tokens {
		switch t.kind {
		case tagToken:
			r.tags = append(r.tags, Tag{t.text, t.raw})
		case namedToken:
			r.named = Notation(t.text)
		case resultToken:
			r.result = t.text
		case faultToken:
			if r.err == nil {
				r.err = r.errorAt(t.line, errors.New(t.text))
			}
		case numberToken:
		default:
			if t.kind == wordToken && r.result != "" && r.err == nil {
				r.err = fmt.Errorf("%s comes after the result", quote(t.raw))
			}
			r.tokens = append(r.tokens, t)
		}
	}
	if r.err == nil && r.tags == nil && r.named == Auto && countWords(r.tokens) == 0 {
		r.err = errors.New("there is no move or position here")
	}
	return r
}

// errorAt names the line of a fault, unless that is the line which names the record.
func (r *record) errorAt(line int, err error) error {
	if line == r.line {
		return err
	}
	return &lineError{line: line, err: err}
}

type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }
func (e *lineError) Unwrap() error { return e.err }
