package notation

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// maxTitleLines is how many lines of prose may stand above a game.
const maxTitleLines = 5

var proseWord = regexp.MustCompile(`\pL\pL|[^\x00-\x{24f}\PL]|\b(?:19|20)\d\d\b`)

// brokenData finds what is left of a mistyped position or list of moves: a run of
// cells, groups on both sides of a slash, or a native move at the very start.
var brokenData = regexp.MustCompile(`(?i)[xo][xo.]{6}|[xo.]{6}[xo]|[xo.]{3}[/|\\][xo.]{3}|\d[xo]+\d?/[xo\d]|\d{30}|^\s*[1-9]-[1-9](?:[\s,;]|$)`)

// isProse tells a title from a position or a list of moves that has a slip in it.
func isProse(text string) bool {
	if strings.Contains(text, "{") || brokenData.MatchString(text) {
		return false
	}
	tokens := appendPlain(nil, text, 0, nil)
	words := wordsOf(tokens)
	if len(words) == 0 {
		return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == commentToken })
	}
	moves, readable := 0, false
	for i, word := range words {
		if isMoveWord(words[i:]) {
			moves++
		} else {
			readable = readable || proseWord.MatchString(word.text)
		}
	}
	switch {
	case !readable || (moves > 0 && moveNumber.MatchString(strings.TrimSpace(text))):
		return false
	case startsWithSlip(text, words):
		return false
	case isMoveWord(words):
		return 2*moves < len(words)
	}
	return 2*moves <= len(words)
}

// startsWithSlip reports whether a first word that opens no heading is followed by
// a move that could be nothing else.
func startsWithSlip(text string, words []token) bool {
	if len(words) < 2 || !strings.ContainsAny(words[1].text, "-/") || !isMoveWord(words[1:]) {
		return false
	}
	first := strings.Fields(text)[0]
	return first == strings.ToLower(first) || strings.ContainsAny(first, "-/")
}

func isMoveWord(words []token) bool { return shapeOf(words) != nil }

// shapeOf returns the first notation in which the tokens start with a move, legal or not.
func shapeOf(tokens []token) *format {
	for _, f := range formats {
		if _, _, err := f.moves.scan(tokens, &emptyBoard); !errors.Is(err, errNotMove) {
			return f
		}
	}
	return nil
}

var emptyBoard = game.Start(game.Original)

// isProseLine reports whether a line is nothing that can be read.
func isProseLine(l line) bool {
	const longest = 500
	if l.err != nil || len(l.text) > longest || findCommentOrTag(l.text) < len(l.text) || opensBlock(l) || isBorder(l) {
		return false
	}
	if _, ok := positionRecord(l, nil); ok {
		return false
	}
	return isProse(lineComment.ReplaceAllString(l.text, ""))
}

func opensBlock(l line) bool {
	r, _ := rowOf(l)
	return r.drawn || startsPlaythrough(l) || isRiddlesCommand(l)
}

// opensGame reports whether a line can only be the first of a game or position.
func opensGame(l line) bool {
	return isTagLine(l) || opensBlock(l) || (len(l.fields) > 0 && moveNumber.FindString(l.fields[0]) == "1.")
}

// isBadRow reports whether prose is a row of the list of positions that goes on
// below it. A heading of such a list has a capital or a colon, or stands apart.
func isBadRow(prose, below line) bool {
	text := strings.TrimSpace(prose.text)
	if text != strings.ToLower(text) || text == strings.ToUpper(text) || strings.HasSuffix(text, ":") {
		return false
	}
	_, isPosition := positionRecord(below, nil)
	return isPosition && below.number == prose.number+1
}

// titled returns the line that the prose at the next line stands above.
func titled(s *source) (line, bool) {
	count := 1
	for l := range s.following() {
		if !isProseLine(l) {
			return l, true
		}
		if count++; count > maxTitleLines {
			break
		}
	}
	return line{}, false
}
