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
	named Notation
	// declared is set once the notation is known without trying the moves.
	declared bool
	// wrapped is set for pairs of digits, each in brackets of its own, and tabular for
	// rows of three or four digits, which are a record each and no flat list.
	wrapped, tabular bool
	warnings         []string
	err              error
}

var gapOfKind = [faultToken + 1]byte{openToken: '(', closeToken: '[', bracketToken: '[', numberToken: '.'}

// recordOf sorts the tokens of one game, and notes the gap before each word.
func recordOf(tokens []token) record {
	r := record{line: tokens[0].line, tokens: make([]token, 0, len(tokens))}
	var gap byte
	wordLine, hasOwnTag := r.line, false
	for _, t := range tokens {
		gap = strongerGap(gap, gapOfKind[t.kind])
		if t.kind == wordToken {
			if t.line != wordLine {
				gap = strongerGap(gap, '\n')
			}
			t.before, gap, wordLine = strongerGap(t.before, gap), 0, t.line
		}
		switch t.kind {
		case tagToken:
			r.tags = append(r.tags, Tag{t.text, t.raw})
			hasOwnTag = hasOwnTag || !t.bare || isReadingTag(Tag{Name: t.text})
		case namedToken:
			r.named = Notation(t.text)
		case resultToken:
			r.result = t.text
		case faultToken:
			if r.err == nil {
				r.err = r.errorAt(t.line, errors.New(t.text))
			}
		case numberToken, bracketToken:
		default:
			if t.kind == wordToken && r.result != "" && r.err == nil {
				r.err = fmt.Errorf("%s comes after the result", quote(t.raw))
			}
			r.tokens = append(r.tokens, t)
		}
	}
	if r.err == nil && !hasOwnTag && (r.tags == nil || r.result == "") && r.named == Auto && countWords(r.tokens) == 0 {
		r.err = errors.New("there is no move or position here")
	}
	return r
}

// errorAt names the line of a fault, unless that is the line which names the record.
func (r *record) errorAt(line int, err error) error {
	if line == r.line {
		return err
	}
	return fmt.Errorf("line %d: %w", line, err)
}
