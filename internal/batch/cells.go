package batch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// delimitedColumns returns the columns of CSV and TSV that stand before those
// carried from the input. They are the fields of the JSON output.
func delimitedColumns(layout Layout) []column {
	answer := []column{
		{name: "file", cell: fileCell},
		{name: "line", cell: lineCell},
		{name: "id", cell: idCell},
		{name: input.PositionColumn, cell: positionCell},
		{name: "rules", cell: solved(func(a *solver.Analysis) string { return a.Position.Rules().String() })},
		{name: "to_move", cell: solved(func(a *solver.Analysis) string { return a.Position.ToMove().String() })},
		{name: "status", cell: solved(func(a *solver.Analysis) string { return a.Position.Status().String() })},
		{name: "result", cell: solved(resultCell)},
		{name: "plies", cell: solved(pliesCell)},
		{name: "plies_at_most", cell: solved(pliesAtMostCell)},
		{name: "expected", cell: solved(expectedCell)},
		{name: "best", cell: solved(bestCell)},
		{name: "pv", cell: solved(lineOfPlay)},
		{name: "depth", cell: solved(func(a *solver.Analysis) string { return strconv.Itoa(a.Depth) })},
		{name: "nodes", cell: solved(nodesCell)},
		{name: "time_ms", cell: solved(timeCell)},
	}
	return slices.Concat(answer, movesColumn(layout), extraColumns(layout), []column{{name: "error", cell: errorCell}})
}

// alignedColumns puts the short answers first, where a narrow terminal shows them.
// A bad row's message stands in place of the line of play.
func alignedColumns(layout Layout, first *Answer) (before, after []column) {
	before = []column{{name: "file", cell: fileCell}, {name: "line", cell: lineCell}}
	if first.ID != "" {
		before = append(before, column{name: "id", cell: idCell, width: len(first.ID) + 2})
	}
	before = slices.Concat(before, []column{
		{name: "result", cell: func(a *Answer) string { return unlessBad(a, "error", resultCell) }, width: len("unknown")},
		{name: "plies", cell: solved(pliesOrBound)},
		{name: "best", cell: solved(bestCell)},
	}, extraColumns(layout), []column{
		{name: "nodes", cell: solved(nodesCell), width: 9},
		{name: "time_ms", cell: solved(timeCell)},
		{name: input.PositionColumn, cell: positionCell, width: len(notation.FormatPosition(game.Start(game.Original)))},
	})
	line := column{name: "pv", cell: func(a *Answer) string { return unlessBad(a, errorCell(a), lineOfPlay) }}
	return before, append(movesColumn(layout), line)
}

func movesColumn(layout Layout) []column {
	if !layout.Moves {
		return nil
	}
	return []column{{name: "moves", cell: solved(moveValues)}}
}

func extraColumns(layout Layout) []column {
	var extra []column
	for _, name := range layout.Extra {
		extra = append(extra, column{name: name, cell: func(a *Answer) string {
			text, _ := table.Get(a.Extra, name)
			return text
		}})
	}
	return extra
}

func solved(cell func(*solver.Analysis) string) func(*Answer) string {
	return func(a *Answer) string { return unlessBad(a, "", cell) }
}

func unlessBad(a *Answer, instead string, cell func(*solver.Analysis) string) string {
	if a.Err != nil {
		return instead
	}
	return cell(&a.Analysis)
}

func fileCell(a *Answer) string { return a.File }
func lineCell(a *Answer) string { return positive(a.Line) }
func idCell(a *Answer) string   { return a.ID }

func errorCell(a *Answer) string {
	if a.Err == nil {
		return ""
	}
	return a.Err.Error()
}

// positionCell keeps the text of a bad row, so that it can be mended in place.
func positionCell(a *Answer) string {
	if a.Position == (game.Position{}) {
		return a.Unread
	}
	return notation.FormatPosition(a.Position)
}

func resultCell(a *solver.Analysis) string { return a.Result().String() }
func nodesCell(a *solver.Analysis) string  { return strconv.FormatUint(a.Nodes, 10) }
func timeCell(a *solver.Analysis) string   { return strconv.Itoa(render.Milliseconds(a.Time)) }

func expectedCell(a *solver.Analysis) string {
	return strconv.FormatFloat(render.Expected(a.Value), 'f', -1, 64)
}

func pliesCell(a *solver.Analysis) string {
	if plies, ok := a.Plies(); ok {
		return strconv.Itoa(plies)
	}
	return ""
}

func pliesAtMostCell(a *solver.Analysis) string {
	if plies, ok := a.PliesAtMost(); ok && !a.Exact() {
		return strconv.Itoa(plies)
	}
	return ""
}

const atMost = "<="

func pliesOrBound(a *solver.Analysis) string { return lengthOf(a.Bounds) }

func lengthOf(b solver.Bounds) string {
	plies, ok := b.PliesAtMost()
	switch {
	case !ok:
		return ""
	case b.Exact():
		return strconv.Itoa(plies)
	}
	return atMost + strconv.Itoa(plies)
}

func bestCell(a *solver.Analysis) string {
	if len(a.Line) == 0 {
		return ""
	}
	return a.Line[0].String()
}

func lineOfPlay(a *solver.Analysis) string { return notation.Native.FormatMoves(a.Position, a.Line) }

// moveValues writes "2-2:W11 2-3:D 2-4:L<=12 2-5:no-win".
func moveValues(a *solver.Analysis) string {
	values := make([]string, len(a.Moves))
	for i, m := range a.Moves {
		value := m.Result().String()
		if m.Result().Settled() {
			value = strings.ToUpper(value[:1]) + lengthOf(m.Bounds)
		}
		values[i] = m.Move.String() + ":" + value
	}
	return strings.Join(values, " ")
}

func positive(n int) string {
	if n <= 0 {
		return ""
	}
	return strconv.Itoa(n)
}
