package notation

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// fitsFEN reports whether a line is one of the three look-alikes of chess's FEN,
// in which a digit stands for that many empty cells.
func fitsFEN(fields []string) bool {
	boards := fields[0]
	if strings.ContainsAny(boards, ".:;") || !looksLikeBoards(boards) {
		return false
	}
	// A full grid has neither dots nor digits, so its other fields must tell.
	return strings.ContainsAny(boards, from1) || (len(fields) == 4 && strings.ContainsAny(fields[3], from1)) ||
		(len(fields) == 3 && fields[2] != "-" && hasUpperSide(fields))
}

func hasUpperSide(fields []string) bool {
	return len(fields) > 1 && (fields[1] == "X" || fields[1] == "O")
}

// parseFEN reads the first two fields: the cells, whose groups are each a "row" or a "board", and the side.
func parseFEN(fields []string, order func(int) game.Move, unit string, otherFields ...string) (layout, error) {
	var l layout
	groups := strings.Split(fields[0], "/")
	if len(groups) != 9 {
		return l, fmt.Errorf("a position has 9 %ss joined by /, and this has %d", unit, len(groups))
	}
	for i, group := range groups {
		count := 0
		for _, char := range group {
			switch {
			case '1' <= char && char <= '9':
				count += int(char - '0')
			case char != '.' && l.setCell(order(9*i+min(count, 8)), char, ".xo"):
				count++
			default:
				return l, fmt.Errorf("%s %d: %q is not x, o or a count of empty cells", unit, i+1, char)
			}
		}
		if count != 9 {
			return l, fmt.Errorf("%s %d has %d cells, not 9", unit, i+1, count)
		}
	}
	if err := wantFields(fields, append([]string{"the cells", "the side to move"}, otherFields...)...); err != nil {
		return l, err
	}
	err := l.setSide(fields[1])
	return l, err
}

// writeFEN writes the cells and the side to move.
func writeFEN(p *game.Position, order func(int) game.Move) string {
	text := strings.Join(groupsOf(9, cells(p, order, ".xo")), "/")
	for run := 9; run > 0; run-- {
		text = strings.ReplaceAll(text, strings.Repeat(".", run), strconv.Itoa(run))
	}
	return text + " " + p.ToMove().String()
}
