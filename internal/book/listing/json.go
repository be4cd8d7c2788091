package listing

import (
	"github.com/uttt-analyze/uttt-analyze/internal/render"
)

// JSON returns the tree as one line.
func (t *Tree) JSON() []byte {
	var r render.Record
	r.Position(t.Position)
	if t.InBook {
		r.Book(t.Nodes)
		r.String("best", t.Rows[0].Move.String())
		r.Float("expected", render.Expected(t.Rows[0].Value))
		r.Moves("pv", t.Rows[0].Line)
	}
	t.addMoves(&r)
	return r.Line()
}

func (t *Tree) addMoves(r *render.Record) {
	r.Objects("moves", len(t.Rows), func(i int) {
		row, branch := &t.Rows[i], t.branches[i]
		r.String("move", row.Move.String())
		r.Moves("mirrors", row.Mirrors)
		r.Value(row.Value)
		r.Moves("pv", row.Line)
		if row.Nodes > 0 {
			r.Uint("book_nodes", row.Nodes)
		}
		if branch.transposes {
			r.Raw("transposes", []byte("true"))
		} else if branch.Tree != nil {
			branch.addMoves(r)
		}
	})
}
