package table

import (
	"regexp"
	"strings"
)

const (
	// guard makes a spreadsheet take a cell for text. Reading drops it.
	guard = "'"
	// Gap is the least space between the cells of an aligned table.
	Gap          = "  "
	emptyAligned = "-"
)

var (
	// A spreadsheet makes a formula or a date of these, and a reader a comment.
	misread     = regexp.MustCompile(`^(\s*([=+\-@#]|\d\d?[-/]\d)|['\t\r])`)
	plainNumber = regexp.MustCompile(`^-\d+(\.\d+)?$`)
)

// DelimitedCell returns the text as a cell of CSV or TSV that stays text in a
// spreadsheet, whichever separator that expects.
func DelimitedCell(text string) string {
	if misread.MatchString(text) && !plainNumber.MatchString(text) {
		text = guard + text
	}
	if strings.ContainsAny(text, ",;\t\"\r\n") || text != strings.TrimSpace(text) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// AlignedCell returns the text as a cell of a table for people. It is not empty
// and holds no Gap, so the table can be read back.
func AlignedCell(text string) string {
	switch text = strings.Join(strings.Fields(text), " "); {
	case text == "":
		return emptyAligned
	case text[0] == '#', text[0] == guard[0]:
		return guard + text
	}
	return text
}
