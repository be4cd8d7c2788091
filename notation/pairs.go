package notation

import (
	"errors"
	"regexp"
	"slices"
)

// Lists of single digits are moves in several notations, and most short ones are
// legal as OpenSpiel's. So their brackets, rows and commas are weighed before any
// notation is tried.

var errSeveralLists = errors.New("there are several lists of numbers here: give each game a line of its own")

var (
	gluedPair  = regexp.MustCompile(`\b(\d)[.:](\d)\b`)
	gluedPairs = regexp.MustCompile(`^(?:\d+[.)]\s)?\W*\d[.:]\d\W*$|\b\d[.:]\d[^\w.:-]+\d[.:]\d(?:$|[^\w-])`)
)

// unglued opens up pairs such as 5.1, whose first digit would pass for a move number.
func unglued(text string) string {
	if !gluedPair.MatchString(text) || !gluedPairs.MatchString(text) {
		return text
	}
	return gluedPair.ReplaceAllString(text, "[$1 $2]")
}

func isDigit(t token) bool { return t.kind == wordToken && indexIn("0123456789", t.text) >= 0 }

// shapeDigits makes one word of each pair, where the digits come in pairs. It
// refuses digits that are no single game, whatever their notation.
func (r *record) shapeDigits(declared *format) error {
	words := wordsOf(r.tokens)
	if len(words) < 2 || slices.ContainsFunc(words, func(t token) bool { return !isDigit(t) && t.text != "-1" }) {
		return nil
	}
	if declared != &openspiel && r.joinPairs(words[1].before) {
		return nil
	}
	if declared == nil && looksLikeCells(words) {
		return errCells
	}
	if lists := runs(words, func(t token) bool { return !t.inBrackets() }); len(lists) > 1 &&
		slices.ContainsFunc(lists, func(list []token) bool { return len(list) > 2 }) && declared != &codingame {
		return errSeveralLists
	}
	const widest = 4
	rows := runs(words, func(t token) bool { return t.before != '\n' && t.before != '.' })
	r.tabular = len(rows) > 1 && len(rows[0]) > 2 && len(rows[0]) <= widest &&
		!slices.ContainsFunc(rows, func(row []token) bool { return len(row) != len(rows[0]) })
	return nil
}

// joinPairs takes what parts the first two digits for the inside of a pair, and
// anything else for the gap between moves. A slip may leave a few without a partner.
func (r *record) joinPairs(inside byte) bool {
	groups := runs(r.tokens, func(t token) bool { return isDigit(t) && t.before == inside })
	var joined []token
	pairs, others := 0, 0
	r.wrapped = true
	for _, group := range groups {
		for len(group) > 0 && group[0].kind != wordToken {
			joined, group = append(joined, group[0]), group[1:]
		}
		if len(group) == 2 {
			pair := group[0]
			pair.text += " " + group[1].text
			pair.raw = pair.text
			joined, pairs, r.wrapped = append(joined, pair), pairs+1, r.wrapped && pair.inBrackets()
		} else if len(group) > 0 {
			joined, others = append(joined, group...), others+1
		}
	}
	// One pair in square brackets may as well be a list of two actions.
	if pairs <= others || pairs == 1 && fromFirstWord(joined)[0].before != '(' {
		r.wrapped = false
		return false
	}
	r.tokens = joined
	return true
}

// runs cuts tokens before each one that does not continue a run.
func runs(tokens []token, continues func(token) bool) [][]token {
	var cuts []int
	for i, t := range tokens {
		if !continues(t) {
			cuts = append(cuts, i)
		}
	}
	return splitAt(tokens, cuts)
}

// looksLikeCells reports whether many numbers have only the values of empty, x and o.
func looksLikeCells(words []token) bool {
	const beyondChance = 8
	values := []string{"-1", "0", "1", "2"}
	return len(words) >= beyondChance && !slices.ContainsFunc(words, func(t token) bool { return !slices.Contains(values, t.text) })
}

// withoutLongShots drops the readings of single digits as board and cell, where
// they are not written so and a notation that they are written in is legal too.
func (r *record) withoutLongShots(legal []*reading) []*reading {
	words := fromFirstWord(r.tokens)
	if _, _, used := scanPair(words, "0123456789"); used == 0 || r.wrapped {
		return legal
	}
	isList := isDigit(words[0]) && words[0].inBrackets()
	if slices.ContainsFunc(legal, func(c *reading) bool { return c.format == &codingame || isList && c.format == &openspiel }) {
		return slices.DeleteFunc(legal, func(c *reading) bool { return c.format == &digits || c.format == &digits0 })
	}
	return legal
}
