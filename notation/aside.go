package notation

import (
	"regexp"
	"strings"
	"unicode"
)

var evaluation = regexp.MustCompile(`^[+-]\d+\.\d+$`)

// remarkAt returns the words in the brackets that a text starts with, if they are mostly prose.
func remarkAt(text string) string {
	end := strings.IndexAny(text[1:], "()[]") + 1
	if pair := text[:1] + text[end:end+1]; pair != "()" && pair != "[]" {
		return ""
	}
	if evaluation.MatchString(text[1:end]) {
		return text[1:end]
	}
	words := strings.Fields(text[1:end])
	prose, longest := 0, 0
	for _, word := range words {
		if word = strings.Trim(word, `%.,:;!?"`); word != "" && !strings.ContainsFunc(word, func(char rune) bool { return !unicode.IsLetter(char) && char != '\'' }) {
			prose, longest = prose+1, max(longest, len(word))
		}
	}
	// Two letters can be a move, and "[5-5 oops]" is a list with a slip, as are words in quotes.
	if longest < 3 || 2*prose < len(words) || 2*prose == len(words) && unicode.IsDigit(rune(words[0][0])) || text[1] == '"' || text[1] == '\'' {
		return ""
	}
	return text[1:end]
}
