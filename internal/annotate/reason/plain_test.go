package reason

import (
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// plainGame is the rules once more, on arrays, sharing nothing with package game.
// Boards and cells count from 1, as in the sentences.
type plainGame struct {
	rules string
	cells [10][10]string
	// owner is "X", "O", "tie" or "".
	owner [10]string
	turn  string
	// sent is 0 for a free move.
	sent int
}

type plainMove struct{ board, cell int }

var plainLines = map[string][3]int{
	"top row": {1, 2, 3}, "middle row": {4, 5, 6}, "bottom row": {7, 8, 9},
	"left column": {1, 4, 7}, "middle column": {2, 5, 8}, "right column": {3, 6, 9},
	"1-5-9 diagonal": {1, 5, 9}, "3-5-7 diagonal": {3, 5, 7},
}

func other(side string) string { return map[string]string{"X": "O", "O": "X"}[side] }

func plain(m game.Move) plainMove { return plainMove{m.Board() + 1, m.Cell() + 1} }

func threeInARow(has func(int) bool) bool {
	for _, line := range plainLines {
		if has(line[0]) && has(line[1]) && has(line[2]) {
			return true
		}
	}
	return false
}

func (g plainGame) full(board int) bool { return !slices.Contains(g.cells[board][1:], "") }

func (g plainGame) shut(board int) bool {
	return g.full(board) || g.owner[board] != "" && g.rules != "original" && g.rules != "original-both"
}

func (g plainGame) tiesCount() bool { return g.rules == "original-both" || g.rules == "standard-both" }

func (g plainGame) counts(side string, board int) bool {
	return g.owner[board] == side || g.owner[board] == "tie" && g.tiesCount()
}

// open reports whether the board counts for the side or still could.
func (g plainGame) open(side string, board int) bool {
	if g.owner[board] != "" {
		return g.counts(side, board)
	}
	return g.tiesCount() || threeInARow(func(cell int) bool { return g.cells[board][cell] != other(side) })
}

// twoInARow reports whether one more mark would win the board for the side.
func (g plainGame) twoInARow(side string, board int) bool {
	for cell := 1; cell <= 9; cell++ {
		if g.owner[board] == "" && g.cells[board][cell] == "" && threeInARow(func(c int) bool { return c == cell || g.cells[board][c] == side }) {
			return true
		}
	}
	return false
}

func occurrences(side string, among [10]string) (count int) {
	for _, mark := range among {
		if mark == side {
			count++
		}
	}
	return count
}

// result is "X", "O", "draw", or "" while the game goes on.
func (g plainGame) result() string {
	x, o := threeInARow(func(b int) bool { return g.counts("X", b) }), threeInARow(func(b int) bool { return g.counts("O", b) })
	if !x && !o {
		for board := 1; board <= 9; board++ {
			if !g.shut(board) {
				return ""
			}
		}
		lead := occurrences("X", g.owner) - occurrences("O", g.owner)
		x, o = g.rules == "codingame" && lead > 0, g.rules == "codingame" && lead < 0
	}
	switch {
	case x == o:
		return "draw"
	case x:
		return "X"
	}
	return "O"
}

func (g plainGame) moves() (moves []plainMove) {
	for board := 1; board <= 9; board++ {
		for cell := 1; cell <= 9; cell++ {
			if (g.sent == 0 || g.sent == board) && !g.shut(board) && g.cells[board][cell] == "" {
				moves = append(moves, plainMove{board, cell})
			}
		}
	}
	return moves
}

func (g plainGame) after(m plainMove) plainGame {
	g.cells[m.board][m.cell] = g.turn
	switch {
	case g.owner[m.board] != "":
	case threeInARow(func(cell int) bool { return g.cells[m.board][cell] == g.turn }):
		g.owner[m.board] = g.turn
	case g.full(m.board):
		g.owner[m.board] = "tie"
	}
	if g.turn, g.sent = other(g.turn), m.cell; g.shut(m.cell) {
		g.sent = 0
	}
	return g
}
