package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxRecord is the most bytes that one game or JSON object may have.
const maxRecord = 4 << 20

var errLongRecord = errors.New("the game is longer than the limit of 4 MiB")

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
	return fmt.Errorf("line %d: %w", line, err)
}

// gameText gathers tokens until the next game starts.
type gameText struct {
	tokens   []token
	tagNames map[string]bool
	size     int
	depth    int
	words    int
	ended    bool
	// bound is set once tags, move numbers or variations tie the lines into one game.
	bound bool
	// paragraphs holds the index of each token that follows a blank line.
	paragraphs []int
}

// endsBefore reports whether the token belongs to another game.
func (g *gameText) endsBefore(t token) bool {
	if len(g.tokens) == 0 {
		return false
	}
	last := g.tokens[len(g.tokens)-1]
	switch {
	case g.ended:
		return t.kind != commentToken && t.kind != closeToken
	case t.kind == tagToken:
		return g.words > 0 || (g.tagNames[strings.ToLower(t.text)] && slices.Contains(g.paragraphs, len(g.tokens)))
	case t.kind == numberToken && t.text == "1.":
		opensVariation := g.depth > 0 && (last.kind == openToken || last.kind == commentToken)
		return g.words > 0 && t.line > last.line && !opensVariation
	}
	return false
}

func (g *gameText) add(t token) {
	switch t.kind {
	case wordToken:
		g.words++
	case openToken:
		g.depth++
	case closeToken:
		if g.depth == 0 && g.takeAsMoveNumber() {
			return
		}
		g.depth = max(0, g.depth-1)
	case resultToken:
		if g.depth > 0 {
			return
		}
		g.ended = true
	case tagToken:
		if g.tagNames == nil {
			g.tagNames = map[string]bool{}
		}
		g.tagNames[strings.ToLower(t.text)], g.bound = true, true
	case numberToken:
		g.bound = true
	}
	if g.size <= maxRecord {
		if g.size += len(t.text) + 1; t.kind == tagToken {
			g.size += len(t.raw)
		}
		if g.size > maxRecord {
			t = token{kind: faultToken, line: t.line, text: errLongRecord.Error()}
		}
		g.tokens = append(g.tokens, t)
	}
}

// takeAsMoveNumber turns the last word into a move number, for lists that count "1) 2)".
func (g *gameText) takeAsMoveNumber() bool {
	last := len(g.tokens) - 1
	if last < 0 || g.tokens[last].kind != wordToken || strings.Trim(g.tokens[last].text, "0123456789") != "" {
		return false
	}
	g.tokens[last].kind, g.bound = numberToken, true
	g.words--
	return true
}

func (g *gameText) onlyComments() bool {
	return !slices.ContainsFunc(g.tokens, func(t token) bool { return t.kind != commentToken })
}

func (g *gameText) noteBlankLine() {
	if at := len(g.tokens); at > 0 && (g.paragraphs == nil || g.paragraphs[len(g.paragraphs)-1] != at) {
		g.paragraphs = append(g.paragraphs, at)
	}
}

// splitAt cuts tokens before each index.
func splitAt(tokens []token, cuts []int) [][]token {
	var parts [][]token
	start := 0
	for _, cut := range append(cuts, len(tokens)) {
		if cut > start {
			parts, start = append(parts, tokens[start:cut]), cut
		}
	}
	return parts
}

// splitLines cuts tokens into lines. A line without a move stays with its neighbour.
func splitLines(tokens []token) [][]token {
	var cuts []int
	lineStart, lastLine := 0, 0
	for i, t := range tokens {
		if t.line != tokens[lineStart].line {
			lineStart = i
		}
		if (t.kind == wordToken || t.kind == faultToken) && t.line != lastLine {
			if lastLine != 0 {
				cuts = append(cuts, lineStart)
			}
			lastLine = t.line
		}
	}
	return splitAt(tokens, cuts)
}
