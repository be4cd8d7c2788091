package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/annotate"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// SummaryLegend explains the cells of Summary.Table.
const SummaryLegend = "Each phase gives the accuracy, then the inaccuracies/mistakes/blunders."

// Table returns the summary for people to read: a header, and a row for each player.
func (s *Summary) Table() [][]string {
	header := []string{"player", "games", "score", "accuracy"}
	for _, mark := range marks {
		header = append(header, string(mark))
	}
	for _, phase := range annotate.Phases() {
		header = append(header, phase.String())
	}
	table := [][]string{append(header, "wins thrown away")}
	for _, player := range s.players {
		total := player.Total()
		row := []string{player.Name, strconv.Itoa(player.Games), strconv.FormatFloat(player.Score(), 'f', -1, 64), accuracyText(total)}
		row = append(row, markCounts(total)...)
		for _, tally := range player.Phases {
			row = append(row, phaseText(tally))
		}
		table = append(table, append(row, strconv.Itoa(player.WinsThrown)))
	}
	return table
}

// Text returns the summary for a terminal.
func (s *Summary) Text(style render.Style) string {
	if len(s.players) == 0 {
		return "There are no games to add up.\n"
	}
	var rows [][]cell
	for _, texts := range s.Table() {
		var row []cell
		for _, text := range texts {
			row = append(row, cell{text: text})
		}
		rows = append(rows, row)
	}
	lines := align(rows)
	lines[0] = style.Dim(lines[0])
	lines = append(lines, style.Dim(SummaryLegend))
	if s.interrupted {
		lines = append(lines, "The review was interrupted, so these figures are incomplete.")
	}
	return strings.Join(lines, "\n") + "\n"
}

func accuracyText(t annotate.Tally) string {
	if accuracy, ok := t.Accuracy(); ok {
		return fmt.Sprintf("%.1f%%", accuracy)
	}
	return "-"
}

func markCounts(t annotate.Tally) []string {
	var counts []string
	for _, mark := range marks {
		counts = append(counts, strconv.Itoa(t.Count(mark)))
	}
	return counts
}

func phaseText(t annotate.Tally) string {
	if t.Moves == 0 {
		return "-"
	}
	return accuracyText(t) + " " + strings.Join(markCounts(t), "/")
}
