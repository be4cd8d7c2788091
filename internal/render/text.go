package render

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Safe returns a user's text as one line that cannot command a terminal. Line
// breaks and tabs become spaces, and other control characters U+FFFD.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// SafeLines is Safe for text whose line breaks are meant.
func SafeLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Safe(line)
	}
	return strings.Join(lines, "\n")
}

// Wrap breaks the lines of text that are longer than width between words, and
// puts indent before every line but the first. Indented lines are left whole.
func Wrap(text string, width int, indent string) string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, " ") {
			lines = append(lines, line)
		} else {
			lines = append(lines, fill(strings.Fields(line), " ", width)...)
		}
	}
	return strings.Join(lines, "\n"+indent)
}

// fill joins words into lines of at most width, or of one word. It returns at least one line.
func fill(words []string, separator string, width int) []string {
	lines := []string{""}
	for _, word := range words {
		last := &lines[len(lines)-1]
		switch {
		case *last == "":
			*last = word
		case utf8.RuneCountInString(*last+separator+word) > width:
			*last += strings.TrimRight(separator, " ")
			lines = append(lines, word)
		default:
			*last += separator + word
		}
	}
	return lines
}

// Count returns a number with its thousands apart, such as "1,234,567".
func Count[N int | uint64](n N) string {
	digits := strconv.FormatUint(uint64(max(n, 0)), 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Plural returns a count with its noun, such as "1 ply" or "1,200 plies".
func Plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Count(n) + " " + many
}

// Duration returns a time as exact as a person cares for: "35ms", "2.1s", "4m10s".
func Duration(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return "<1ms"
	case d < time.Second:
		return d.Round(time.Millisecond).String()
	case d < time.Minute:
		return d.Round(100 * time.Millisecond).String()
	}
	return d.Round(time.Second).String()
}
