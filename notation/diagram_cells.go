package notation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// drawing is a diagram as it was found, before its signs are given a meaning.
type drawing struct {
	line int
	rows [][]rune
	// banded is set if gaps or rules show that the rows are those of the grid, and
	// flat if the cells came as one list, so that not even line ends show it.
	banded, flat bool

	said   caption
	byZero bool
	// labelled is set if the frame names the boards, which shows this program's drawing.
	labelled bool
	owners   [9]byte
}

func drawingOf(cells []rune) drawing {
	return drawing{rows: slices.Collect(slices.Chunk(cells, 9))}
}

func (d *drawing) isWhole() bool {
	return len(d.rows) == 9 && !slices.ContainsFunc(d.rows, func(row []rune) bool { return len(row) != 9 })
}

// markedBoard returns the one board that has signs for legal moves, or game.Free.
func (d *drawing) markedBoard() int {
	var boards game.Mask
	for i, sign := range slices.Concat(d.rows...) {
		if sign == '+' {
			boards |= 1 << byRow(i).Board()
		}
	}
	if boards.Count() != 1 {
		return game.Free
	}
	return boards.First()
}

func (d *drawing) layout() (layout, error) {
	if len(d.rows) != 9 {
		return layout{}, fmt.Errorf("a diagram has 9 rows, and this has %d", len(d.rows))
	}
	for i, row := range d.rows {
		if len(row) != 9 {
			return layout{}, fmt.Errorf("row %d has %d cells, not 9", i+1, len(row))
		}
	}
	l, err := d.marks()
	if err == nil {
		err = d.applyCaptions(&l)
	}
	return l, err
}

// marks gives the cells their meaning. Programs keep a board row by row or board by
// board, and number the players as they like. Where the text leaves that open, the
// one reading that play could lead to is taken.
func (d *drawing) marks() (layout, error) {
	cells := strings.NewReplacer("-", ".", "+", ".").Replace(string(slices.Concat(d.rows...)))
	alphabets := alphabetsFor(cells)
	var plain layout
	if err := plain.fill(cells, byRow, alphabets[0]); err != nil || len(alphabets) == 1 && d.banded {
		return plain, err
	}
	orders := []func(int) game.Move{byRow, byBoard}
	if d.banded {
		orders = orders[:1]
	}
	var possible []layout
	for _, alphabet := range alphabets {
		for i, order := range orders {
			var l layout
			if l.fill(cells, order, alphabet) != nil || !l.couldArise(game.Free) || slices.ContainsFunc(possible, func(other layout) bool { return other.Marks == l.Marks }) {
				continue
			}
			if i > 0 {
				l.warnings = append(l.warnings, "the cells were read board by board, since as rows of the grid they fit no game")
			}
			if len(alphabets) > 1 {
				l.warnings = append(l.warnings, strings.ReplaceAll(fmt.Sprintf("%c was read as x and %c as o, since nothing else fits a game", alphabet[1], alphabet[2]), "m ", "-1 "))
			}
			possible = append(possible, l)
		}
	}
	switch {
	case len(possible) == 1:
		return possible[0], nil
	case len(alphabets) == 1 && !d.flat:
		return plain, nil
	}
	return layout{}, fmt.Errorf("these look like the cells of a board, but %w: draw nine rows of x, o and dots", errUnknown)
}

// alphabetsFor returns what the signs for empty, x and o may be.
func alphabetsFor(cells string) []string {
	if strings.ContainsAny(cells, "xo") || strings.Trim(cells, ".") == "" {
		return []string{".xo"}
	}
	empty, players := "0", "12"
	switch {
	case strings.ContainsRune(cells, minusOne):
		players = "1" + string(minusOne)
	case strings.Contains(cells, ".") && strings.Contains(cells, "0"):
		players = "01"
	}
	if strings.Contains(cells, ".") {
		empty = "."
	}
	return []string{empty + players, empty + players[1:] + players[:1]}
}

func (l *layout) fill(cells string, order func(int) game.Move, alphabet string) error {
	for i, char := range []rune(cells) {
		if l.setCell(order(i), char, alphabet) {
			continue
		}
		if alphabet != ".xo" {
			return errCells
		}
		return fmt.Errorf("row %d, column %d: %q is not x, o or a dot", i/9+1, i%9+1, char)
	}
	return nil
}

// couldArise reports whether the marks can come from play that ends by sending to
// a board, or to any for game.Free. Each move sends the other side to a board,
// where it must answer unless that board is decided.
func (l *layout) couldArise(last int) bool {
	lead := l.lead()
	if lead != 0 && lead != 1 {
		return false
	}
	var sent [9][2]int
	for _, marks := range l.Marks {
		for cell := range 9 {
			sent[cell][game.O] += int(marks[game.X] >> cell & 1)
			sent[cell][game.X] += int(marks[game.O] >> cell & 1)
		}
	}
	var spare [2]int
	if last == game.Free {
		spare[lead] = 1
	} else if sent[last][lead]--; sent[last][lead] < 0 {
		return false
	}
	for board, marks := range l.Marks {
		decided := marks[game.X].HasLine() || marks[game.O].HasLine() || marks[game.X]|marks[game.O] == game.Full
		for side := range marks {
			if unanswered := sent[board][side] - marks[side].Count(); unanswered > 0 && !decided {
				spare[side] -= unanswered
			}
		}
	}
	return spare[game.X] >= 0 && spare[game.O] >= 0
}
