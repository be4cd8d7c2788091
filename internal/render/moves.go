package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// moveRow is a move's value, and the moves that have it because they mirror each other.
type moveRow struct {
	solver.MoveValue
	images []game.Move
}

func mirroredRows(a *solver.Analysis) []moveRow {
	symmetries := variation.Mirrors(&a.Position)
	var rows []moveRow
	for _, m := range a.Moves {
		i := slices.IndexFunc(rows, func(row moveRow) bool {
			return row.Bounds == m.Bounds && slices.ContainsFunc(symmetries, func(s game.Symmetry) bool { return row.Move.Transform(s) == m.Move })
		})
		if i < 0 {
			i, rows = len(rows), append(rows, moveRow{MoveValue: m})
		}
		rows[i].images = append(rows[i].images, m.Move)
	}
	return rows
}

// moveTable keeps what is proved and what is estimated in columns of their own.
func (r Report) moveTable(a *solver.Analysis) (table string, shown int) {
	moves, hidden := mirroredRows(a), len(a.Moves)
	if len(moves) == 0 {
		return "", 0
	}
	if r.Top > 0 {
		moves = moves[:min(r.Top, len(moves))]
	}
	rows := [][3]string{{SideName(a.Position.ToMove()) + " plays", "Proved", "Estimate"}}
	if a.BookNodes > 0 {
		rows[0][2] = "Book"
	}
	for _, m := range moves {
		rows = append(rows, [3]string{r.Alternatives(a.Position, m.images), orDash(provedWords(m.Bounds)), orDash(estimateWords(m.Value))})
		hidden -= len(m.images)
	}
	widths := alignColumns(rows)
	room := reportWidth - widths[0] - widths[1] - widths[2]
	var text strings.Builder
	text.WriteString("\n" + r.Style.Dim(strings.Join(rows[0][:], "")+"Line") + "\n")
	for i, m := range moves {
		row := rows[i+1]
		text.WriteString(row[0] + r.Style.Result(m.Result(), row[1]) + row[2] + r.Style.Dim(r.ShortLine(a.Position, m.Line, room)) + "\n")
	}
	if hidden > 0 {
		text.WriteString(r.Style.Dim("and "+Plural(hidden, "more move", "more moves")) + "\n")
	}
	return text.String(), len(moves)
}

func orDash(text string) string {
	if text == "" {
		return "-"
	}
	return text
}

// alignColumns pads every cell to the width of its column, gap included.
func alignColumns(rows [][3]string) (widths [3]int) {
	const gap = 2
	for column := range widths {
		for _, row := range rows {
			widths[column] = max(widths[column], utf8.RuneCountInString(row[column])+gap)
		}
		for i := range rows {
			rows[i][column] = fmt.Sprintf("%-*s", widths[column], rows[i][column])
		}
	}
	return widths
}
