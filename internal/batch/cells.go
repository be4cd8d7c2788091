package batch

import (
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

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

func (l Layout) pliesAtLeastCell(a *solver.Analysis) string {
	if plies, ok := l.pliesAtLeast(a); ok {
		return strconv.Itoa(plies)
	}
	return ""
}

const atMost, atLeast = "<=", ">="

func (l Layout) pliesOrBound(a *solver.Analysis) string {
	if least := l.pliesAtLeastCell(a); least != "" && !a.Result().Settled() {
		return atLeast + least
	}
	return lengthOf(a.Bounds)
}

func estimateOf(v solver.Value) string {
	return "~" + strconv.FormatFloat(render.Expected(v), 'f', -1, 64)
}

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

// moveValues writes "2-2:W11 2-3:D 2-4:L<=12 2-5:no-win", and with estimates "2-5:no-win~0.41 2-6:~0.63".
func (l Layout) moveValues(a *solver.Analysis) string {
	values := make([]string, len(a.Moves))
	for i, m := range a.Moves {
		values[i] = MoveCell(m.Move, m.Value, l.Estimates)
	}
	return strings.Join(values, " ")
}

// MoveCell returns a move and its value as the column "moves" has them.
func MoveCell(move game.Move, v solver.Value, withEstimate bool) string {
	value := v.Result().String()
	if v.Result().Settled() {
		value = strings.ToUpper(value[:1]) + lengthOf(v.Bounds)
	} else if withEstimate {
		value = strings.TrimPrefix(value, solver.Unknown.String()) + estimateOf(v)
	}
	return move.String() + ":" + value
}

func positive(n int) string {
	if n <= 0 {
		return ""
	}
	return strconv.Itoa(n)
}
