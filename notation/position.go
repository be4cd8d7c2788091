package notation

import (
	"slices"
	"strings"
)

// positionRecord reads a line that holds a position, perhaps with moves after it.
// It reports false for a line that is not meant as one.
func positionRecord(l line, chosen *format) (record, bool) {
	r := record{line: l.number}
	if marks, ok := cutPerftString(plain(l.text)); ok {
		start, err := parsePerftString(marks)
		start.format = &motors
		r.layout, r.err = &start, err
		return r, true
	}
	fields := trimPositionFields(l.fields)
	if len(fields) == 0 {
		return r, false
	}
	fields, isUGI := cutUGI(fields)
	fields, moves := cutMoves(fields)
	if isUGI {
		r.named = Motors
	}
	if !isStart(fields[0]) {
		f := positionFormat(fields, chosen)
		if f == nil && !isUGI {
			return r, false
		}
		if f == nil {
			f = &motors
		}
		start, err := f.position.parse(fields)
		start.format = f
		r.layout, r.err = &start, err
	} else if !isUGI && isProse(strings.Join(moves, " ")) {
		return r, false
	}
	if len(moves) > 0 {
		r.addMoves(moves, chosen)
	}
	return r, true
}

func (r *record) addMoves(fields []string, chosen *format) {
	s := source{ahead: []line{newLine(r.line, strings.Join(fields, " "))}, ended: true}
	if tokens := lex(&s, chosen); len(tokens) > 0 {
		moves := recordOf(tokens)
		r.tokens, r.result = moves.tokens, moves.result
		if r.named == Auto {
			r.named = moves.named
		}
		if r.err == nil {
			r.err = moves.err
		}
	}
}

func isStart(field string) bool {
	return strings.EqualFold(field, "start") || strings.EqualFold(field, "startpos")
}

// trimPositionFields drops a comment at the end, and the quotes and commas that
// a spreadsheet or a list puts around a position.
func trimPositionFields(fields []string) []string {
	if comment := slices.IndexFunc(fields, func(f string) bool { return f[0] == '#' }); comment >= 0 {
		fields = fields[:comment]
	}
	if len(fields) == 0 {
		return nil
	}
	const wrapping = "\"'`,;"
	first, last := fields[0], fields[len(fields)-1]
	if !strings.Contains(wrapping, first[:1]) && !strings.Contains(wrapping, last[len(last)-1:]) {
		return fields
	}
	return strings.Fields(strings.Trim(strings.Join(fields, " "), wrapping+" "))
}

// cutMoves parts a position from the moves that follow it: after "start", after
// the word "moves", or from the first native move on.
func cutMoves(fields []string) (position, moves []string) {
	for i := 1; i < len(fields); i++ {
		field := fields[i]
		if strings.EqualFold(field, "moves") {
			return fields[:i], fields[i+1:]
		}
		if isStart(fields[0]) || (i >= 3 && (field == "1." || field == "1..." || (len(field) >= 3 && field[1] == '-'))) {
			return fields[:i], fields[i:]
		}
	}
	return fields, nil
}

// positionFormat goes by shape. A chosen notation that has positions of its own
// overrules that, except that a native position is always welcome.
func positionFormat(fields []string, chosen *format) *format {
	for _, f := range formats {
		if f.position == nil || f.position.fits == nil || !f.position.fits(fields) {
			continue
		}
		isSurelyNative := f == &native && (len(fields) > 3 || strings.Contains(fields[0], "."))
		if chosen != nil && chosen.position != nil && !isSurelyNative {
			return chosen
		}
		return f
	}
	return nil
}
