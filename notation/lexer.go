package notation

import (
	"regexp"
	"strings"
)

// The tags that say how a game is to be read.
const (
	rulesTag    = "Rules"
	positionTag = "Position"
	fenTag      = "FEN"
	notationTag = "Notation"
	resultTag   = "Result"
)

var (
	quotedTag = regexp.MustCompile(`^\[[\s\pZ]*(\pL[\pL\w-]*)[\s\pZ]*(?:"((?:\\.|[^\\])*?)"|["“”„](.*?)["“”])[\s\pZ]*\]`)
	bareTag   = regexp.MustCompile(`^\[\s*([xoXO]|\pL{3,})\s+([^"“”\]]*)\]`)
	tagStart  = regexp.MustCompile(`^\[\s*(?:[xoXO]|\pL{3,})\s+["“”„]`)
	// lineComment is a # that stands apart, unless it is the sign of a win before the result.
	lineComment = regexp.MustCompile(`\s#(?:\s*[^\s01½]|\s*\d\d).*`)
	unescapeTag = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

// cutTag reads the tag that a text starts with.
func cutTag(text string) (tag Tag, rest string, ok bool) {
	if !strings.HasPrefix(text, "[") {
		return Tag{}, text, false
	}
	match := quotedTag.FindStringSubmatch(text)
	if match == nil {
		match = bareTag.FindStringSubmatch(text)
	}
	if match == nil {
		return Tag{}, text, false
	}
	return Tag{match[1], unescapeTag.Replace(strings.Join(match[2:], ""))}, text[len(match[0]):], true
}

func isTagLine(l line) bool {
	text := strings.TrimSpace(l.text)
	return strings.HasPrefix(text, "[") && quotedTag.MatchString(text)
}

// lex takes the next line as game text, and more lines if a comment runs on.
func lex(s *source, chosen *format) []token {
	l, _ := s.peek(0)
	defer s.skip(1)
	if l.err != nil {
		return []token{{kind: faultToken, line: l.number, text: l.err.Error()}}
	}
	var tokens []token
	text, number := l.text, l.number
	for {
		start := findCommentOrTag(text)
		if cut := lineComment.FindStringIndex(text[:start]); cut != nil {
			return appendPlain(tokens, text[:cut[0]], number, chosen)
		}
		tokens, text = appendPlain(tokens, text[:start], number, chosen), text[start:]
		if text == "" {
			return tokens
		}
		t := token{kind: faultToken, line: number}
		if text[0] == '{' {
			t, text = cutComment(s, t, text[1:])
			l, _ = s.peek(0)
			number = l.number
		} else if tag, rest, ok := cutTag(text); ok {
			t.kind, t.text, t.raw, t.bare, text = tagToken, tag.Name, tag.Value, !quotedTag.MatchString(text[:len(text)-len(rest)]), rest
		} else {
			t.text, text = "the tag "+quote(text)+` does not end in "]`, ""
		}
		tokens = append(tokens, t)
	}
}

// findCommentOrTag returns where the first starts, or the length of the text.
func findCommentOrTag(text string) int {
	const longestName = 80
	for i := range len(text) {
		if text[i] == '{' {
			return i
		}
		if text[i] == '[' {
			head := text[i:min(i+longestName, len(text))]
			if _, _, ok := cutTag(head); ok || tagStart.MatchString(head) {
				return i
			}
		}
	}
	return len(text)
}

const maxCommentLines = 1000

// cutComment reads a comment whose opening brace is gone. If it ends on a later
// line, that becomes the source's next. One never closed spoils only its own game.
func cutComment(s *source, t token, text string) (comment token, rest string) {
	const perLine = 32
	lines := []string{text}
	for size := 0; !strings.Contains(text, "}"); size += perLine + len(text) {
		l, ok := s.peek(len(lines))
		inside, _, _ := strings.Cut(l.text, "}")
		if size > maxRecord {
			t.text = "a comment opened with { is not closed within the limit of 1,000 lines and 4 MiB"
			return t, ""
		}
		if !ok || isTagLine(l) || strings.Contains(inside, "{") {
			t.text = "a comment opened with { is never closed"
			return t, ""
		}
		text = l.text
		lines = append(lines, text)
	}
	s.skip(len(lines) - 1)
	lines[len(lines)-1], rest, _ = strings.Cut(text, "}")
	if len(lines) > maxCommentLines {
		t.text = "a comment is longer than the limit of 1,000 lines"
	} else {
		t.kind, t.text = commentToken, oneLine(strings.Join(lines, " "))
	}
	return t, rest
}
