package notation

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// plain undoes what word processors, web pages and terminals do to a text.
func plain(text string) string {
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	if !strings.ContainsFunc(text, func(char rune) bool { return char >= utf8.RuneSelf }) {
		return text
	}
	var out strings.Builder
	for _, char := range text {
		switch {
		case char == '…':
			out.WriteString("...")
		case char == '½':
			out.WriteString("1/2")
		case char == '−' || unicode.Is(unicode.Pd, char):
			out.WriteByte('-')
		case strings.ContainsRune("“”„", char):
			out.WriteByte('"')
		case char == '‘' || char == '’':
			out.WriteByte('\'')
		case unicode.IsSpace(char):
			out.WriteByte(' ')
		case '！' <= char && char <= '～':
			out.WriteRune(char - '！' + '!')
		case !unicode.Is(unicode.Cf, char):
			out.WriteRune(char)
		}
	}
	return out.String()
}

// quote shows a piece of input in a message: short, and harmless to a terminal.
func quote(text string) string {
	const most = 40
	count := 0
	for i := range text {
		if count++; count > most {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}

// oneLine joins the words of a text by single spaces, and drops control characters.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(char rune) bool { return unicode.IsSpace(char) || unicode.IsControl(char) }), " ")
}
