package protocol

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"unicode"
)

// ParseCommand splits a command line into words and checks that its program
// exists. Quotes keep spaces in a word. No shell is involved, and a backslash is
// an ordinary character, so that Windows paths need no escaping.
func ParseCommand(line string) ([]string, error) {
	if _, err := exec.LookPath(line); err == nil {
		return []string{line}, nil
	}
	words, err := splitWords(line)
	if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("cannot run %q: %w", words[0], errors.Unwrap(err))
	}
	return words, nil
}

func splitWords(line string) ([]string, error) {
	var (
		words  []string
		word   strings.Builder
		inWord bool
		quote  rune
	)
	for _, r := range line + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c is never closed", quote)
	}
	return words, nil
}
