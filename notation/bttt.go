package notation

import (
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// bttt is the notation of IlikeChooros/bttt: a FEN by board, and moves such as
// B2c3. The games that its web page exports count rows from the top.
var (
	bttt = format{
		name:     "bttt",
		rules:    standardRules,
		moves:    btttMoves("321"),
		position: &positionSyntax{fits: fitsBttt, parse: parseBttt, write: writeBttt},
	}
	btttTop = format{name: "bttt-top", rules: standardRules, moves: btttMoves("123"), byNameOnly: true}
)

func btttMoves(rows string) *moveSyntax {
	parse := func(name string) (int, bool) {
		col, row := indexIn("abc", name[:1]), indexIn(rows, name[1:])
		return 3*row + col, col >= 0 && row >= 0
	}
	write := func(square int) string { return string([]byte{"abc"[square%3], rows[square/3]}) }
	return wordMoves(
		func(word string) (game.Move, bool) {
			if len(word) != 4 {
				return game.NoMove, false
			}
			board, isBoard := parse(word[:2])
			cell, isCell := parse(word[2:])
			return game.NewMove(board, cell), isBoard && isCell
		},
		func(m game.Move) string { return strings.ToUpper(write(m.Board())) + write(m.Cell()) },
	)
}

// isBtttExport reports whether a game in bttt's moves comes from its web page, which writes tags.
func isBtttExport(r *record) bool { return len(r.tags) > 0 && tagValue(r.tags, notationTag) == "" }

func fitsBttt(fields []string) bool { return fitsFEN(fields) && len(fields) < 4 && !fitsUFEN(fields) }

func parseBttt(fields []string) (layout, error) {
	l, err := parseFEN(fields, byBoard, "board", "the forced board")
	if err == nil {
		err = l.setForced(fields[2], from0, "-")
	}
	return l, err
}

func writeBttt(p *game.Position) string {
	return writeFEN(p, byBoard) + " " + forcedText(p, from0, "-")
}
