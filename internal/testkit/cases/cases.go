// Package cases reads the project's own tables of positions, for tests and benchmarks.
package cases

import (
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/positions"
)

// Row is one position of a table.
type Row struct {
	Position game.Position
	// Cells holds the row's text by column name.
	Cells map[string]string
}

// Load returns the rows of an embedded table, such as "cases/endgames" or
// "speed/standard-30". The tables are part of the program, so a fault is a panic.
func Load(name string) []Row {
	text, err := positions.Suites.ReadFile(name + ".tsv")
	if err != nil {
		panic(err)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	columns := strings.Split(lines[0], "\t")
	rows := make([]Row, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i].Cells = map[string]string{}
		for column, cell := range strings.Split(line, "\t") {
			rows[i].Cells[columns[column]] = cell
		}
		if rows[i].Position, err = notation.ParsePosition(rows[i].Cells["position"]); err != nil {
			panic(fmt.Errorf("%s, line %d: %w", name, i+2, err))
		}
	}
	return rows
}
