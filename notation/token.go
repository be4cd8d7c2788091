package notation

import (
	"regexp"
	"slices"
	"strings"
)

type tokenKind uint8

const (
	wordToken    tokenKind = iota // a move, or part of one
	markToken                     // ?! and the like
	commentToken                  // the text between braces
	openToken                     // (
	closeToken                    // )
	bracketToken                  // [ or ]
	numberToken                   // a move number, with its dots
	resultToken                   // the end of a game
	tagToken                      // text is the name, and raw the value
	namedToken                    // the wording belongs to the notation in text
	faultToken                    // text says what is broken
)

// token is a piece of a game's text.
type token struct {
	kind tokenKind
	// before is the strongest of the gaps between the previous word and this one.
	before byte
	// bare is set for a tag without quotes, which may be a remark.
	bare bool
	line int
	// text is in lower case for a word, and raw as it was written.
	text, raw string
}

// gaps can stand between two words, the weakest first. A dot is a move number.
const gaps = "\x00,;\"\n.[("

func strongerGap(a, b byte) byte {
	return gaps[max(strings.IndexByte(gaps, a), strings.IndexByte(gaps, b))]
}

func (t token) inBrackets() bool { return t.before == '[' || t.before == '(' }

func wordsOf(tokens []token) []token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.kind != wordToken })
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

	labels = []string{"x:", "o:", "moves:", "->", "→"}

	moveNumber = regexp.MustCompile(`^\d{1,3}(?:\.+|:$)`)
	// countedFromZero is a move of a list in which 1-0 is a move too, and ends no game.
	countedFromZero = regexp.MustCompile(`(?:^|\s)(?:0-[02-8]|[2-8]-0)(?:$|[\s,])`)
	// spacedMove is a native move or a result with spaces around its dash.
	spacedMove = regexp.MustCompile(`(^|[^\w-])(\d|1/2)\s+-\s+(1/2|\d)($|[^\w.-])`)
)

const separators = " \t\f\v,;[]()\"'`|"

var gapOf = map[byte]byte{',': ',', ';': ';', '|': ';', '"': '"', '\'': '"', '`': '"'}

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
	text = unglued(text)
	var before byte
	first, fromZero := len(tokens), strings.Contains(text, "0") && countedFromZero.MatchString(text)
	for text != "" {
		end := strings.IndexAny(text, separators)
		switch {
		case end < 0:
			end = len(text)
			fallthrough
		case end > 0:
			tokens, before = appendWord(tokens, text[:end], before, line), 0
		case strings.IndexByte("([])", text[0]) >= 0:
			t := token{kind: [...]tokenKind{openToken, bracketToken, bracketToken, closeToken}[strings.IndexByte("([])", text[0])], line: line, text: text[:1]}
			if remark := remarkAt(text); remark != "" {
				t.kind, t.text, end = commentToken, oneLine(remark), len(remark)+2
			}
			tokens = append(tokens, t)
		default:
			before = strongerGap(before, gapOf[text[0]])
		}
		text = text[max(end, 1):]
	}
	for i := first; fromZero && i < len(tokens); i++ {
		if tokens[i].kind == resultToken {
			tokens[i] = newWord(tokens[i].text, line)
		}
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
	if move != "" && move != "-" && !slices.Contains(labels, strings.ToLower(move)) {
		t := newWord(move, line)
		t.before = before
		tokens = append(tokens, t)
	}
	if mark := marks[strings.Trim(word[len(move):], "#%/+.")]; mark != "" {
		tokens = append(tokens, token{kind: markToken, line: line, text: mark})
	}
	return tokens
}
