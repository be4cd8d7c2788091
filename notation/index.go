package notation

import (
	"strconv"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// index numbers the cells 0 to 80, board by board: 38.
var index = format{name: "index", rules: standardRules, moves: wordMoves(parseIndex, writeIndex)}

func parseIndex(word string) (game.Move, bool) {
	if len(word) > 2 || (len(word) == 2 && word[0] == '0') {
		return game.NoMove, false
	}
	i, err := strconv.ParseUint(word, 10, 8)
	return byBoard(int(i)), err == nil && i < 81
}

func writeIndex(m game.Move) string { return strconv.Itoa(9*m.Board() + m.Cell()) }
