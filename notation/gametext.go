package notation

import (
	"slices"
	"strings"
)

// gameText gathers tokens until the next game starts.
type gameText struct {
	tokens    []token
	tagNames  map[string]bool
	size      int
	depth     int
	words     int
	ended     bool
	overLimit bool
	// bound is set once tags, move numbers or variations tie the lines into one game.
	bound bool
	// paragraphs holds the index of each token that follows a blank line.
	paragraphs []int
}

// isRemark reports whether what has the shape of a tag without quotes stands among
// moves, where no game can begin.
func (g *gameText) isRemark(t token) bool {
	if t.kind != tagToken || !t.bare || g.words == 0 || isReadingTag(Tag{Name: t.text}) {
		return false
	}
	opensLine := t.line > g.tokens[len(g.tokens)-1].line
	return !opensLine || !g.ended && !g.atParagraph() && !g.tagNames[strings.ToLower(t.text)]
}

// endsBefore reports whether the token belongs to another game.
func (g *gameText) endsBefore(t token) bool {
	if len(g.tokens) == 0 {
		return false
	}
	last := g.tokens[len(g.tokens)-1]
	switch {
	case g.ended:
		return t.kind != commentToken && t.kind != closeToken && (t.kind != bracketToken || t.line > last.line && t.text == "[")
	case t.kind == tagToken:
		seen := g.tagNames[strings.ToLower(t.text)]
		return g.words > 0 && (t.line > last.line || seen || hasStartTag([]Tag{{t.text, t.raw}})) || seen && g.atParagraph()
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
	g.keep(t)
}

// keep stores a token, or past the limits a fault and then nothing more.
func (g *gameText) keep(t token) {
	if g.overLimit {
		return
	}
	g.size += max(len(t.text), len(t.raw))
	if g.overLimit = g.size > maxRecord || len(g.tokens) >= maxTokens; g.overLimit {
		t, g.bound = token{kind: faultToken, line: t.line, text: errLongRecord.Error()}, true
	}
	g.tokens = append(g.tokens, t)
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
	return !slices.ContainsFunc(g.tokens, func(t token) bool { return t.kind != commentToken && t.kind != bracketToken })
}

func (g *gameText) noteBlankLine() {
	if len(g.tokens) > 0 && !g.atParagraph() {
		g.paragraphs = append(g.paragraphs, len(g.tokens))
	}
}

func (g *gameText) atParagraph() bool {
	return g.paragraphs != nil && g.paragraphs[len(g.paragraphs)-1] == len(g.tokens)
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
