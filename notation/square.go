package notation

import (
	"errors"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

var errNotMove = errors.New("is not a move")

// moveAt returns the move in a row and column of the 9×9 grid, counted from the top left.
func moveAt(row, col int) game.Move { return game.NewMove(row/3*3+col/3, row%3*3+col%3) }

func rowCol(m game.Move) (row, col int) {
	return m.Board()/3*3 + m.Cell()/3, m.Board()%3*3 + m.Cell()%3
}

// The 81 cells are listed either board by board, or row by row of the grid.
func byBoard(i int) game.Move { return game.NewMove(i/9, i%9) }
func byRow(i int) game.Move   { return moveAt(i/9, i%9) }

// flip turns a 3×3 grid upside down.
func flip(square int) int { return 6 - square/3*3 + square%3 }

// An alphabet has one character for each of nine squares, rows or columns, from the top left.
const (
	from0      = "012345678"
	from1      = "123456789"
	fromBottom = "987654321"
	keypad     = "789456123"
	fromA      = "abcdefghi"
)

// indexIn returns the place of a one-character text in an alphabet, or -1.
func indexIn(alphabet, text string) int {
	if len(text) != 1 {
		return -1
	}
	return strings.Index(alphabet, text)
}

// wordMoves is the syntax of moves that are one word each, which parse gets in lower case.
func wordMoves(parse func(word string) (game.Move, bool), write func(game.Move) string) *moveSyntax {
	return &moveSyntax{
		scan: func(tokens []token, _ *game.Position) (game.Move, int, error) {
			if m, ok := parse(wordAt(tokens, 0)); ok {
				return m, 1, nil
			}
			return game.NoMove, 0, errNotMove
		},
		write: func(_ *game.Position, m game.Move) string { return write(m) },
	}
}

// boardCellMoves is the syntax of a character for the board, a joint, and one for the cell.
func boardCellMoves(boards, joint, cells string) *moveSyntax {
	return wordMoves(
		func(word string) (game.Move, bool) {
			if len(word) != len(joint)+2 || !strings.HasPrefix(word[1:], joint) {
				return game.NoMove, false
			}
			board, cell := indexIn(boards, word[:1]), indexIn(cells, word[len(word)-1:])
			return game.NewMove(board, cell), board >= 0 && cell >= 0
		},
		func(m game.Move) string { return string(boards[m.Board()]) + joint + string(cells[m.Cell()]) },
	)
}

// scanPair reads two characters, as two words or as one that joinPairs has made.
// It uses no token if they are not there.
func scanPair(tokens []token, alphabet string) (first, second, used int) {
	one, other, joined := strings.Cut(wordAt(tokens, 0), " ")
	if used = 1; !joined {
		other, used = wordAt(tokens, 1), 2
	}
	if first, second = indexIn(alphabet, one), indexIn(alphabet, other); first < 0 || second < 0 {
		return 0, 0, 0
	}
	return first, second, used
}
