package listing

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// Text returns the board and the moves, each with its replies set in below it.
func (t *Tree) Text(r render.Report) string {
	if !t.InBook {
		return r.Heading(t.Position, nil) + "\nThe book does not have this position." + t.advice() + "\n"
	}
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintf(columns, "%s plays\tValue\tNodes\tMain line\n", render.SideName(t.Position.ToMove()))
	t.writeRows(columns, r, "")
	_ = columns.Flush()
	heading, rows, _ := strings.Cut(table.String(), "\n")
	if t.hidden > 0 {
		rows += r.Style.Dim("and "+render.Plural(t.hidden, "more row", "more rows")) + "\n"
	}
	return r.Heading(t.Position, t.Rows[0].Line[:1]) + "\n" + r.Style.Dim(heading) + "\n" + rows +
		r.Style.Dim("Values are the mover's. ~ marks the book's estimate; the rest is proved.") + "\n"
}

func (t *Tree) advice() string {
	if t.Position.Status() != game.Ongoing {
		return ""
	}
	return " \"eval\" searches it."
}

func (t *Tree) writeRows(columns *tabwriter.Writer, r render.Report, indent string) {
	const lineWidth = 40
	for i, row := range t.Rows {
		moves := r.Alternatives(t.Position, append([]game.Move{row.Move}, row.Mirrors...))
		line := r.ShortLine(t.Position, row.Line, lineWidth)
		if t.branches[i].transposes {
			line += " (transposes)"
		}
		fmt.Fprintf(columns, "%s%s\t%s\t%s\t%s\n", indent, moves, render.ValueWords(row.Value), ShortCount(row.Nodes), line)
		if next := t.branches[i].Tree; next != nil {
			next.writeRows(columns, r, indent+"  ")
		}
	}
}

// ShortCount returns a book's count of nodes as "35k" or "1.2G", and none as "-".
func ShortCount(nodes uint64) string {
	if nodes == 0 {
		return "-"
	}
	count, prefix := humanize.ComputeSI(float64(nodes))
	return fmt.Sprintf("%.3g%s", count, prefix)
}
