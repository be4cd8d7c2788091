package notation

import (
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// compass names the board and the cell by their directions: C/NE.
var compass = format{name: "compass", moves: wordMoves(parseCompass, writeCompass)}

var directions = []string{"nw", "n", "ne", "w", "c", "e", "sw", "s", "se"}

func parseCompass(word string) (game.Move, bool) {
	first, second, _ := strings.Cut(word, "/")
	board, cell := slices.Index(directions, first), slices.Index(directions, second)
	return game.NewMove(board, cell), board >= 0 && cell >= 0
}

func writeCompass(m game.Move) string {
	return strings.ToUpper(directions[m.Board()] + "/" + directions[m.Cell()])
}
