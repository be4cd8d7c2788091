package notation

import (
	"github.com/uttt-analyze/uttt-analyze/game"
)

// These have a digit for the board and one for the cell: 53, (5,3) or [5 3].
var (
	digits  = format{name: "digits", moves: digitMoves(from1)}
	numpad  = format{name: "numpad", moves: digitMoves(keypad), byNameOnly: true}
	digits0 = format{name: "digits0", moves: digitMoves(from0)}
)

func digitMoves(alphabet string) *moveSyntax {
	joined := boardCellMoves(alphabet, "", alphabet)
	return &moveSyntax{
		scan: func(tokens []token, p *game.Position) (game.Move, int, error) {
			if board, cell, used := scanPair(tokens, alphabet); used > 0 {
				return game.NewMove(board, cell), used, nil
			}
			return joined.scan(tokens, p)
		},
		write: joined.write,
	}
}
