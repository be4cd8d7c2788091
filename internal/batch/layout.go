package batch

import (
	"path/filepath"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// The formats of the output. Text is a board and a report for each position.
const (
	Table = "table"
	TSV   = "tsv"
	CSV   = "csv"
	JSON  = "json"
	Text  = "text"
)

// Formats lists the formats that have a row for each answer, the default first.
func Formats() []string { return []string{Table, TSV, CSV, JSON} }

// FormatOf returns the format that a file's name asks for, or else the other one.
func FormatOf(path, other string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".tsv":
		return TSV
	case ".csv":
		return CSV
	case ".json", ".jsonl", ".ndjson":
		return JSON
	}
	return other
}

// Layout says what the output holds.
type Layout struct {
	Format string
	// Goal and Depth are those of the search. GoalMoves adds the value of every move.
	Goal  solver.Goal
	Depth int
	// Estimates is for the answers of Evaluate.
	Estimates bool
	// Report has the style of Text, and how many moves that shows.
	Report render.Report
	// Extra names the fields of Answer.Extra that get a column.
	Extra []string
	// Without names columns to leave out, in the formats that have columns.
	Without []string
}

func (l Layout) hasMoves() bool { return l.Goal == solver.GoalMoves }

// isBare reports whether the output has only answers, and so no place for a bad row.
func (l Layout) isBare() bool { return l.Estimates && (l.Format == Text || l.Format == JSON) }

// pliesAtLeast leaves out the other side's win where the goal does not ask about it.
func (l Layout) pliesAtLeast(a *solver.Analysis) (int, bool) {
	if plies, ok := a.WinTakesAtLeast(); ok && l.Goal == solver.GoalWin && !a.Result().Settled() {
		return plies, true
	}
	return render.PliesAtLeast(a.Bounds)
}

// isBeyondDepth tells a search that has looked as deep as it was asked to from one that was cut short.
func (l Layout) isBeyondDepth(a *solver.Analysis) bool {
	plies, ok := l.pliesAtLeast(a)
	return ok && l.Depth > 0 && plies > l.Depth && !a.Result().Settled()
}

func (l Layout) noWinWithin(plies int) string {
	if l.Goal == solver.GoalWin {
		return render.NoWinWithin("the side to move", plies)
	}
	return render.NoWinWithin("either side", plies)
}
