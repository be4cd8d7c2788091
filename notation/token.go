package notation

import (
	"regexp"
	"strings"
)

type tokenKind uint8

const (
	wordToken    tokenKind = iota // a move, or part of one
	markToken                     // ?! and the like
	commentToken                  // the text between braces
	openToken                     // (
	closeToken                    // )
	numberToken                   // a move number, with its dots
	resultToken                   // the end of a game
	tagToken                      // text is the name, and raw the value
	namedToken                    // the wording belongs to the notation in text
	faultToken                    // text says what is broken
)

// token is a piece of a game's text.
type token struct {
	kind tokenKind
	// before is the last punctuation between the previous word and this one.
	before byte
	line   int
	// text is in lower case for a word, and raw as it was written.
	text, raw string
}

func newWord(raw string, line int) token {
	return token{kind: wordToken, line: line, text: strings.ToLower(raw), raw: raw}
}

func wordAt(tokens []token, i int) string {
	if i >= len(tokens) || tokens[i].kind != wordToken {
		return ""
	}
	return tokens[i].text
}

// countWords counts up to two, which is as far as anyone asks.
func countWords(tokens []token) int {
	count := 0
	for i := 0; i < len(tokens) && count < 2; i++ {
		if tokens[i].kind == wordToken {
			count++
		}
	}
	return count
}

var (
	results = map[string]string{"1-0": "1-0", "0-1": "0-1", "1/2-1/2": "1/2-1/2", "1/2": "1/2-1/2", "0.5-0.5": "1/2-1/2", "*": "*"}
	// marks has PGN's numbered glyphs too.
	marks = map[string]string{
		"!": "!", "?": "?", "!!": "!!", "??": "??", "!?": "!?", "?!": "?!",
		"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!",
	}

	moveNumber = regexp.MustCompile(`^\d{1,3}(?:\.+|:$)`)
	// spacedMove is a native move or a result with spaces around its dash.
	spacedMove = regexp.MustCompile(`(^|[^\w-])(\d|1/2)\s+-\s+(1/2|\d)($|[^\w.-])`)
)

const separators = " \t\f\v,;[]()\"'`|"

// appendPlain adds the tokens of a text that has no comment or tag. Only the
// chosen notation, if there is one, may claim the wording.
func appendPlain(tokens []token, text string, line int, chosen *format) []token {
	text = plain(text)
	for _, f := range formats {
		if f.unwrap == nil || (chosen != nil && chosen != f) {
			continue
		}
		if moves, ok := f.unwrap(text); ok {
			text, tokens = moves, append(tokens, token{kind: namedToken, line: line, text: string(f.name)})
			break
		}
	}
	if strings.Contains(text, " - ") {
		for range 2 { // Neighbours share the space between them, so one pass joins every other.
			text = spacedMove.ReplaceAllString(text, "$1$2-$3$4")
		}
	}
	var before byte
	for text != "" {
		end := strings.IndexAny(text, separators)
		switch {
		case end < 0:
			end = len(text)
			fallthrough
		case end > 0:
			tokens, before = appendWord(tokens, text[:end], before, line), 0
		case text[0] == '(':
			tokens = append(tokens, token{kind: openToken, line: line})
		case text[0] == ')':
			tokens = append(tokens, token{kind: closeToken, line: line})
		}
		if end == 0 && text[0] > ' ' {
			before = text[0]
		}
		text = text[max(end, 1):]
	}
	return tokens
}

// appendWord splits a word into its move number, move and mark.
func appendWord(tokens []token, word string, before byte, line int) []token {
	if number := moveNumber.FindString(word); number != "" && results[word] == "" {
		tokens = append(tokens, token{kind: numberToken, line: line, text: number})
		word = word[len(number):]
	}
	if result := results[strings.TrimRight(word, ".")]; result != "" {
		return append(tokens, token{kind: resultToken, line: line, text: result})
	}
	move := strings.TrimRight(word, "!?#%/+.")
	if glyph := strings.IndexByte(word, '$'); glyph >= 0 && strings.Trim(word[glyph+1:], "0123456789") == "" {
		move = word[:glyph]
	}
	if move != "" && move != "-" && !strings.EqualFold(move, "x:") && !strings.EqualFold(move, "o:") {
		t := newWord(move, line)
		t.before = before
		tokens = append(tokens, t)
	}
	if mark := marks[strings.Trim(word[len(move):], "#%/+.")]; mark != "" {
		tokens = append(tokens, token{kind: markToken, line: line, text: mark})
	}
	return tokens
}
