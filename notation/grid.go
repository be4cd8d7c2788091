package notation

import (
	"github.com/uttt-analyze/uttt-analyze/game"
)

// grid names the column and row of the 9×9 grid as on a chessboard: f6. In
// gridTop the rows count from the top.
var (
	grid    = format{name: Grid, moves: gridMoves(fromBottom), typicalTag: "X"}
	gridTop = format{name: "grid-top", moves: gridMoves(from1), byNameOnly: true}
)

func gridMoves(rows string) *moveSyntax {
	return wordMoves(
		func(word string) (game.Move, bool) { return parseGrid(word, rows) },
		func(m game.Move) string { return writeGrid(m, rows) },
	)
}

func parseGrid(word, rows string) (game.Move, bool) {
	if word == "" {
		return game.NoMove, false
	}
	col, row := indexIn(fromA, word[:1]), indexIn(rows, word[1:])
	return moveAt(row, col), col >= 0 && row >= 0
}

func writeGrid(m game.Move, rows string) string {
	row, col := rowCol(m)
	return string([]byte{fromA[col], rows[row]})
}
