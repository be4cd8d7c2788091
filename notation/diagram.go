package notation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// diagram is the board drawn in nine rows. It is written as OpenSpiel prints it.
var diagram = format{
	name:          "diagram",
	rules:         standardRules,
	moves:         native.moves,
	byNameOnly:    true,
	position:      &positionSyntax{parse: parseDiagram, write: writeDiagram},
	positionsOnly: true,
}

// readDiagram reads the diagram that starts at the next line, with its captions,
// axes and frame. It reports false if there is none.
func readDiagram(s *source, emit func(record)) bool {
	d, length, ok := findDiagram(s)
	if !ok {
		return false
	}
	r := record{line: d.line, named: diagram.name}
	s.skip(length)
	d.readBelow(s)
	l, err := d.layout()
	r.layout, r.err = &l, err
	if exact, ok := readReport(s, &l); ok {
		exact.line, r = r.line, exact
	}
	emit(r)
	return true
}

// findDiagram looks ahead for a diagram, and returns how many lines it has up to its last row.
func findDiagram(s *source) (d drawing, length int, ok bool) {
	if l, _ := s.peek(0); len(l.fields) == 0 || l.isComment() {
		return d, 0, false
	} else if d, ok = drawingInLine(l); ok {
		return d, 1, true
	}
	// Eight empty rows of dashes, their rules and some captions may come before the first mark.
	const mostLines, mostAbove = 60, 14
	var rows []row
	for i, found, above := 0, 0, 0; i < mostLines && found < 9 && above <= mostAbove; i++ {
		l, more := s.peek(i)
		if next, isRow := rowOf(l); isRow {
			next.index = i
			if rows = append(rows, next); found > 0 || !next.rule {
				found = len(rowsAmong(rows))
			}
		} else if !more || !d.takeFrame(l, found == 0) {
			break
		}
		if found == 0 && len(l.fields) > 0 {
			above++
		}
		if d.line == 0 && (rows != nil || !l.blank()) {
			d.line = l.number
		}
	}
	if rows = rowsAmong(rows); len(rows) == 0 {
		return d, 0, false
	}
	rows = rows[:min(len(rows), 9)]
	for _, r := range rows {
		d.rows = append(d.rows, r.cells)
	}
	length = rows[len(rows)-1].index + 1
	d.banded = length-rows[0].index > len(rows)
	// A few rows of digits may be moves.
	return d, length, d.isWhole() || slices.ContainsFunc(rows, func(r row) bool { return r.drawn })
}

// drawingInLine reads a list of 81 cells on one line, as Python prints a board.
func drawingInLine(l line) (drawing, bool) {
	const longest = 1000
	if len(l.text) <= 81 || len(l.text) > longest || l.text[0] != '[' || !strings.Contains(l.text, ",") {
		return drawing{}, false
	}
	cells := signsOf(plain(l.text))
	if len(cells) != 81 || strings.Trim(string(cells), cellSigns) != "" {
		return drawing{}, false
	}
	d := drawingOf(cells)
	d.line, d.flat = l.number, true
	return d, true
}

// readBelow takes the frame and the captions under the rows.
func (d *drawing) readBelow(s *source) {
	for ; s.more(); s.skip(1) {
		l, _ := s.peek(0)
		if _, isRow := rowOf(l); isRow {
			if _, _, opensNext := findDiagram(s); opensNext {
				return
			}
		}
		switch {
		case len(l.fields) == 1 && strings.EqualFold(l.fields[0], "macro:"):
			d.readMacro(s)
			return
		case l.blank() || isAxis(l) || isBorder(l) && !edgeLabel.MatchString(l.text):
		case d.lacks(l):
			d.addCaption(strings.Join(l.fields, " "))
		default:
			return
		}
	}
}

// readMacro reads the owners of the boards, as uttt-zero prints them. The sign for
// a tied board could pass for a comment, so only empty lines are skipped.
func (d *drawing) readMacro(s *source) {
	owners := ""
	for rows := -1; rows < 3 && s.more(); s.skip(1) {
		if l, _ := s.peek(0); len(l.fields) > 0 {
			owners, rows = owners+strings.ToLower(strings.Join(l.fields, "")), rows+1
		}
	}
	if owners = strings.TrimPrefix(owners, "macro:"); len(owners) == 9 {
		copy(d.owners[:], owners)
	}
}

// reportHeading opens a paragraph of what eval and moves print below their board.
var reportHeading = regexp.MustCompile(`^(?:Verdict |[XO] plays +Proved|\d+ legal moves?:|No legal moves|.*\. Best move: )`)

// readReport takes what this program prints below its board: the same position in
// full, which it returns, and the answer, whose moves are no game.
func readReport(s *source, drawn *layout) (record, bool) {
	l, _ := s.peek(0)
	exact, ok := positionRecord(l, nil)
	if !ok || exact.err != nil || exact.layout == nil || exact.layout.Marks != drawn.Marks || len(exact.tokens) > 0 || !drawn.statesRules {
		return exact, false
	}
	for s.skip(1); reportHeading.MatchString(strings.Join(s.skipEmpty().fields, " ")); {
		for l, _ = s.peek(0); len(l.fields) > 0; l, _ = s.peek(0) {
			s.skip(1)
		}
	}
	return exact, true
}

// parseDiagram reads a diagram whose line ends are lost.
func parseDiagram(fields []string) (layout, error) {
	var cells []rune
	for len(fields) > 0 && len(cells) < 81 {
		cells, fields = append(cells, signsOf(fields[0])...), fields[1:]
	}
	d := drawingOf(cells)
	d.banded = true
	d.addCaption(strings.Join(fields, " "))
	return d.layout()
}

func writeDiagram(p *game.Position) string {
	var text strings.Builder
	for i, row := range groupsOf(9, cells(p, byRow, ".xo")) {
		text.WriteString(strings.Join(groupsOf(3, row), " ") + "\n")
		if i%3 == 2 {
			text.WriteString("\n")
		}
	}
	player := p.ToMove()
	if p.Status() != game.Ongoing {
		player = player.Other()
	}
	return fmt.Sprintf("%sCurrent player: %d\nForced board: %s", text.String(), player, forcedText(p, from0, "any"))
}
