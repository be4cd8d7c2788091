package notation

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// The signs of a diagram. A cell is brought to x, o, a dot or a plus for a legal move,
// or is a dash or a digit.
const (
	crosses = "xX×✕✖✗✘❌хХ"
	noughts = "oO○◯⭕оО"
	blanks  = "._·•∙⋅□▢⬜"
	frames  = "|¦‖#>[](),:\"'`\ufe0f"
	// minusOne stands for the number -1, which is one cell.
	minusOne  = 'm'
	cellSigns = "xo.+-012m"
)

// noValue is how programs print a cell that holds nothing, in a list.
var noValue = regexp.MustCompile(`' ?'|" ?"|\bNone\b|\bnull\b`)

// numberCells are the numbers that are one cell, though not one character.
var numberCells = map[string]string{"-1": "m", "-1.": "m", "-1.0": "m", "0.": "0", "0.0": "0", "1.": "1", "1.0": "1", "2.": "2", "2.0": "2"}

func isBoxPart(char rune) bool { return '─' <= char && char <= '╿' }

// signsOf returns what a text holds besides spaces and frames.
func signsOf(text string) (signs []rune) {
	if strings.Contains(text, ",") {
		text = noValue.ReplaceAllString(text, " . ")
	}
	isFrame := func(char rune) bool {
		return unicode.IsSpace(char) || isBoxPart(char) || strings.ContainsRune(frames, char)
	}
	for _, word := range strings.FieldsFunc(text, isFrame) {
		if number, ok := numberCells[word]; ok {
			word = number
		}
		for _, char := range word {
			switch {
			case strings.ContainsRune(crosses, char):
				char = 'x'
			case strings.ContainsRune(noughts, char):
				char = 'o'
			case char == '*':
				char = '+'
			case strings.ContainsRune(blanks, char):
				char = '.'
			}
			signs = append(signs, char)
		}
	}
	return signs
}

// row is a line that is meant as nine cells.
type row struct {
	cells []rune
	// drawn is set if the cells are mostly marks and dots, which are nothing but a diagram.
	drawn bool
	// shape is the line with its marks erased, and rule is set if it had only dashes or the like.
	shape string
	rule  bool
	index int
}

var eraseMarks = strings.NewReplacer("x", "-", "X", "-", "o", "-", "O", "-", "_", "-", "0", "-", "1", "-", "2", "-")

func rowOf(l line) (row, bool) {
	const longest = 400
	if len(l.fields) == 0 || len(l.text) > longest || l.isComment() || isBorder(l) || mostlyMoves(l.text) {
		return row{}, false
	}
	cells := barredCells(plain(l.text))
	barred := cells != nil
	if !barred {
		cells = withoutLabels(signsOf(plain(l.text)))
	}
	r := row{cells: cells, shape: eraseMarks.Replace(strings.Join(l.fields, " ")), rule: l.blank() && (!barred || strings.Trim(l.text, "| \t") != "")}
	exact := len(cells) == 9 && strings.Trim(string(cells), cellSigns) == "" && !isAxis(l)
	hasMarks := strings.ContainsAny(string(cells), "xo") && !strings.ContainsAny(string(cells), "012")
	r.drawn = exact && hasMarks || !r.rule && 7 <= len(cells) && len(cells) <= 11 && mostly(string(cells), "xo.+")
	return r, exact || r.drawn
}

// mostlyMoves spares the lines of games a closer look: a row has few of the larger digits.
func mostlyMoves(text string) bool {
	const labelsAndSlips = 4
	count := 0
	for i := range len(text) {
		if '3' <= text[i] && text[i] <= '9' {
			count++
		}
	}
	return count > labelsAndSlips && !strings.Contains(text, "\x1b")
}

// barredCells reads a row in which a space can be a cell, since bars stand between
// all cells or around all boards.
func barredCells(text string) (cells []rune) {
	fields := strings.FieldsFunc(" "+text+" ", func(char rune) bool { return strings.ContainsRune("|¦‖#", char) || isBoxPart(char) })
	if last := len(fields) - 1; last == 4 || last == 10 {
		if margin := signsOf(fields[0]); len(signsOf(fields[last])) == 0 && (len(margin) == 0 || isLabel(margin)) {
			fields = fields[1:last]
			if len(fields) == 3 {
				fields = slices.Concat(thirds(fields[0]), thirds(fields[1]), thirds(fields[2]))
			}
		}
	}
	if len(fields) != 9 {
		return nil
	}
	for _, field := range fields {
		signs := append(signsOf(field), '.')
		if cells = append(cells, signs[0]); len(signs) > 2 {
			return nil
		}
	}
	return cells
}

// thirds cuts a board's part of a row into its cells, by their places.
func thirds(text string) []string {
	if len(text) != 3 && len(text) != 5 && len(text) != 7 || strings.Trim(text, " xoXO") != "" {
		return nil
	}
	left := (len(text) - 1) / 2
	return []string{text[:left], text[left : left+1], text[left+1:]}
}

func isLabel(signs []rune) bool {
	return len(signs) == 1 && strings.ContainsRune("0123456789abcdefghi", unicode.ToLower(signs[0]))
}

// withoutLabels drops the row's number or letter, on either side.
func withoutLabels(signs []rune) []rune {
	if len(signs) > 9 && isLabel(signs[:1]) {
		signs = signs[1:]
	}
	if len(signs) > 9 && isLabel(signs[len(signs)-1:]) {
		signs = signs[:len(signs)-1]
	}
	return signs
}

// rowsAmong drops the rules between bands. A line of nine dashes is a row of empty
// cells only if a row with marks has the same shape.
func rowsAmong(candidates []row) []row {
	return slices.DeleteFunc(slices.Clone(candidates), func(r row) bool {
		return r.rule && !slices.ContainsFunc(candidates, func(marked row) bool { return !marked.rule && marked.shape == r.shape })
	})
}

var axes = []string{from0, from1, fromA, "abcabcabc", "012012012", "123123123"}

// isAxis reports whether the line numbers the columns.
func isAxis(l line) bool {
	const longest = 80
	return len(l.text) <= longest && !strings.Contains(l.text, "-") && slices.Contains(axes, strings.ToLower(string(signsOf(strings.Join(l.fields, " ")))))
}

// isBorder reports whether the line is an edge of a frame, or a bracket around the rows.
func isBorder(l line) bool {
	text := strings.Join(l.fields, "")
	return text != "" && (strings.Trim(text, "[],") == "" || strings.ContainsAny(text, "─━═") && strings.IndexFunc(text, isBoxPart) == 0)
}
