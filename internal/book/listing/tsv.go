package listing

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/batch"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
)

// TSV writes trees as one table, with a row for each position.
type TSV struct {
	To io.Writer
	// Mirrors gives each mirror image a row of its own, for a bot that knows no symmetries.
	Mirrors bool
	begun   bool
}

// Write adds the tree's positions, parents first.
func (w *TSV) Write(t *Tree) error {
	out := bufio.NewWriter(w.To) // it keeps its first error for Flush
	if !w.begun {
		w.begun = true
		fmt.Fprintln(out, "position\tpath\tbest\texpected\tbook_nodes\tmoves")
	}
	if t.InBook {
		w.writeTree(out, t, nil)
	}
	return out.Flush()
}

func (w *TSV) writeTree(out io.Writer, t *Tree, path []game.Move) {
	var written []game.Position
	for s := range game.Symmetries {
		if image := t.Position.Transform(s); (s == 0 || w.Mirrors) && !slices.Contains(written, image) {
			written = append(written, image)
			writeRow(out, t, path, s)
		}
	}
	for i, row := range t.Rows {
		if next := t.branches[i].Tree; next != nil {
			w.writeTree(out, next, append(path, row.Move))
		}
	}
}

func writeRow(out io.Writer, t *Tree, path []game.Move, s game.Symmetry) {
	var steps, values []string
	for _, move := range variation.Transform(path, s) {
		steps = append(steps, move.String())
	}
	for _, row := range t.Rows {
		for _, move := range append([]game.Move{row.Move}, row.Mirrors...) {
			values = append(values, batch.MoveCell(move.Transform(s), row.Value, true))
		}
	}
	cells := []string{
		notation.FormatPosition(t.Position.Transform(s)), strings.Join(steps, " "), t.Rows[0].Move.Transform(s).String(),
		strconv.FormatFloat(render.Expected(t.Rows[0].Value), 'f', -1, 64), strconv.FormatUint(t.Nodes, 10), strings.Join(values, " "),
	}
	fmt.Fprintln(out, strings.Join(cells, "\t"))
}
