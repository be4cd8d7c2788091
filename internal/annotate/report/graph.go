package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
)

// graphReach is the number of rows on each side of the level line.
const graphReach = 4

// graph draws a column for the start and for each ply. Only a proved win reaches
// the outer rows.
func (t terminal) graph() string {
	labels := map[int]string{graphReach + 1: "X wins", 0: "level", -graphReach - 1: "O wins"}
	var text strings.Builder
	for row := graphReach + 1; row >= -graphReach-1; row-- {
		var columns strings.Builder
		for i := range t.positions {
			columns.WriteString(t.graphCell(i, row))
		}
		text.WriteString(strings.TrimRight(fmt.Sprintf("%6s %s", labels[row], columns.String()), " ") + "\n")
	}
	return text.String() + t.graphMarks() + t.style.Dim(t.graphScale()+"       █ proved  ░ estimated  ? mistake or blunder") + "\n"
}

func (t terminal) graphCell(i, row int) string {
	finding := t.Review.Finding(i)
	lead, block := 2*t.scoreOfX(i)-1, "░"
	height := int(math.Round(lead * graphReach))
	switch {
	case finding.Result().Settled():
		height, block = int(lead)*(graphReach+1), "█"
	case finding.Skipped:
		return " "
	}
	switch {
	case row == 0 && height == 0:
		return block
	case row == 0:
		return t.style.Dim("─")
	case 0 < row && row <= height:
		return t.style.Side(game.X, block)
	case height <= row && row < 0:
		return t.style.Side(game.O, block)
	}
	return " "
}

func (t terminal) graphMarks() string {
	row := ""
	for _, ply := range t.Review.Plies {
		if ply.Mark == annotate.Mistake || ply.Mark == annotate.Blunder {
			row += t.markColour(ply.Mark)("?")
		} else {
			row += " "
		}
	}
	if row = strings.TrimRight(row, " "); row == "" {
		return ""
	}
	return "        " + row + "\n"
}

func (t terminal) graphScale() string {
	scale := "   ply "
	for ply := 0; ply < len(t.positions); ply += 10 {
		scale += fmt.Sprintf("%-10d", ply)
	}
	return strings.TrimRight(scale, " ") + "\n"
}
