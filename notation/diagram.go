package notation

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// diagram is the board drawn in nine lines, as OpenSpiel and uttt-zero print it.
var diagram = format{
	name:          "diagram",
	rules:         standardRules,
	moves:         native.moves,
	byNameOnly:    true,
	position:      &positionSyntax{parse: parseDiagram, write: writeDiagram},
	positionsOnly: true,
	block:         readDiagram,
}

var (
	zeroHeader    = regexp.MustCompile(`^to move: ?(\S+) next board: ?(\S+)(?: moves: ?\d+)?`)
	zeroMacro     = regexp.MustCompile(`macro:((?: ?\S){9})$`)
	currentPlayer = regexp.MustCompile(`current player: ?(\S+)`)
	forcedBoard   = regexp.MustCompile(`forced board: ?(\S+)`)
)

func startsWith(l line, first, second string) bool {
	return len(l.fields) > 1 && strings.EqualFold(l.fields[0], first) && strings.HasPrefix(strings.ToLower(l.fields[1]), second)
}

// diagramRow returns a line's cells, if it is meant as a row.
func diagramRow(l line) (string, bool) {
	if len(l.text) > 80 {
		return "", false
	}
	row := strings.ReplaceAll(strings.Join(l.fields, ""), "|", "")
	return row, len(row) >= 7 && len(row) <= 11 && mostly(row, ".xoXO")
}

// readDiagram gathers the lines of one diagram, with those above and below its rows.
func readDiagram(s *source, emit func(record)) bool {
	first, _ := s.peek(0)
	hasHeader := startsWith(first, "to", "move:")
	if _, isRow := diagramRow(first); !isRow && !hasHeader {
		return false
	}
	var fields []string
	take := func(l line) {
		fields = append(fields, l.fields...)
		s.skip(1)
	}
	if hasHeader {
		take(first)
	}
	r := record{line: first.number, named: "diagram"}
	for rows := 1; rows <= 9; rows++ {
		l := s.skipBlank()
		row, ok := diagramRow(l)
		if !ok {
			r.err = fmt.Errorf("a diagram has 9 rows, and this has %d", rows-1)
			break
		}
		if take(l); len(row) != 9 && r.err == nil {
			r.err = fmt.Errorf("row %d has %d cells, not 9", rows, len(row))
		}
	}
	for range 2 {
		if l := s.skipBlank(); startsWith(l, "current", "player:") || startsWith(l, "forced", "board:") {
			take(l)
		}
	}
	if l := s.skipBlank(); len(l.fields) == 1 && strings.EqualFold(l.fields[0], "macro:") {
		// The sign for a tied board could pass for a comment, so only empty lines are skipped here.
		for end := len(fields) + 4; len(fields) < end && s.more(); {
			l, _ = s.peek(0)
			take(line{fields: strings.Fields(strings.Join(l.fields, ""))})
		}
	}
	if r.err == nil {
		l, err := parseDiagram(fields)
		r.layout, r.err = &l, err
	}
	emit(r)
	return true
}

func parseDiagram(fields []string) (layout, error) {
	var l layout
	text := strings.ToLower(strings.Join(fields, " "))
	header := zeroHeader.FindString(text)
	marks := []rune(strings.NewReplacer(" ", "", "|", "").Replace(text[len(header):]))
	if len(marks) < 81 {
		return l, fmt.Errorf("a diagram has 81 cells, and this has %d", len(marks))
	}
	for i, char := range marks[:81] {
		if !l.setCell(byRow(i), char, ".xo") {
			return l, fmt.Errorf("row %d, column %d: %q is not x, o or a dot", i/9+1, i%9+1, char)
		}
	}
	read := l.readOpenSpielState
	if header != "" {
		read = l.readZeroState
	}
	err := read(text)
	return l, err
}

func (l *layout) readZeroState(text string) error {
	l.dialectRules = codingameRules
	if macro := zeroMacro.FindStringSubmatch(text); macro != nil {
		l.setOwners(strings.ReplaceAll(macro[1], " ", ""), "xo")
	}
	header := zeroHeader.FindStringSubmatch(text)
	if err := l.setSide(header[1]); err != nil {
		return err
	}
	return l.setForced(header[2], from0, "any")
}

func (l *layout) readOpenSpielState(text string) error {
	if player := currentPlayer.FindStringSubmatch(text); player == nil {
		l.setSideByCounts()
	} else if side := indexIn("01", player[1]); side >= 0 {
		l.ToMove, l.showsLastMover = game.Side(side), true
	} else {
		return fmt.Errorf("the current player is %s, not 0 or 1", quote(player[1]))
	}
	forced := forcedBoard.FindStringSubmatch(text)
	if forced == nil {
		l.Forced = game.Free
		l.warnings = append(l.warnings, `the diagram has no line "Forced board: N", so the move was taken to be free`)
		return nil
	}
	return l.setForced(forced[1], from0, "any")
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
