package batch

import (
	"slices"
	"strconv"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/input"
	"github.com/uttt-analyze/uttt-analyze/internal/input/table"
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
	return slices.Concat(answer, movesColumn(layout), extraColumns(layout), []column{
		{name: "error", cell: errorCell},
		{name: "plies_at_least", cell: solved(layout.pliesAtLeastCell)},
	})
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
		{name: "plies", cell: solved(layout.pliesOrBound)},
	}, estimateColumn(layout), []column{{name: "best", cell: solved(bestCell)}}, extraColumns(layout), []column{
		{name: "nodes", cell: solved(nodesCell), width: 9},
		{name: "time_ms", cell: solved(timeCell)},
		{name: input.PositionColumn, cell: positionCell, width: len(notation.FormatPosition(game.Start(game.Original)))},
	})
	line := column{name: "pv", cell: func(a *Answer) string { return unlessBad(a, errorCell(a), lineOfPlay) }}
	return before, slices.Concat(movesColumn(layout), provedColumn(layout), []column{line})
}

func estimateColumn(layout Layout) []column {
	if !layout.Estimates {
		return nil
	}
	return []column{{name: "expected", cell: solved(func(a *solver.Analysis) string {
		if a.Result().Settled() {
			return expectedCell(a)
		}
		return estimateOf(a.Value)
	})}}
}

// provedColumn says in words what a search to a depth has proved of an open row.
func provedColumn(layout Layout) []column {
	if layout.Depth == 0 {
		return nil
	}
	return []column{{name: "proved", cell: solved(func(a *solver.Analysis) string {
		if plies, _ := layout.pliesAtLeast(a); layout.isBeyondDepth(a) {
			return layout.noWinWithin(plies - 1)
		}
		return ""
	})}}
}

func movesColumn(layout Layout) []column {
	if !layout.hasMoves() {
		return nil
	}
	return []column{{name: "moves", cell: solved(layout.moveValues)}}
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
