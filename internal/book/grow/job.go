// Package grow makes a book: it searches the positions nearest to best play first,
// and carries their values back to the root.
package grow

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Job is a book to grow.
type Job struct {
	// Path names the file. If that is there already, the job goes on with its book.
	Path string
	// Root is where the book starts. Nil leaves that to the file, and for a new one is the empty board under Rules.
	Root  *game.Position
	Rules game.Rules
	// Positions is the size to reach, and Nodes the least search of each.
	Positions int
	Nodes     uint64
	// Solver searches Threads positions at a time.
	Solver  *solver.Solver
	Threads int
	// Progress, if not nil, is called as each search starts.
	Progress func(render.Progress)
}

// Run grows the book until it has its size or ctx ends, and saves it in either case.
func (j Job) Run(ctx context.Context) (Outcome, error) {
	t, err := j.open()
	if err != nil {
		return Outcome{}, err
	}
	// A path that cannot be written should not cost a long search.
	trial, err := atomicfile.Create(j.Path)
	if err != nil {
		return Outcome{}, err
	}
	trial.Discard()
	run := growth{Job: j, tree: t, sizeAtStart: len(t.nodes), started: time.Now(), saved: time.Now()}
	return run.grow(ctx)
}

func (j Job) open() (*tree, error) {
	root := game.Start(j.Rules)
	if j.Root != nil {
		root = *j.Root
	}
	if root.Status() != game.Ongoing {
		return nil, errors.New("that game is over, so there is no book to grow from it")
	}
	if atomicfile.IsStream(j.Path) {
		return nil, fmt.Errorf("cannot use %s: a book is saved again and again, so it needs a plain file", j.Path)
	}
	old, err := book.Open(j.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return newTree(root), nil
	} else if err != nil {
		return nil, fmt.Errorf("%w; give --out another name", err)
	}
	oldRoot := old.Root()
	wanted, _ := root.Canonical()
	if held, _ := oldRoot.Canonical(); j.Root != nil && held != wanted {
		return nil, fmt.Errorf("%s holds a book from %q: give --out another name, or go on with that book by naming no position and no rules", j.Path, notation.FormatPosition(oldRoot))
	}
	return treeOf(old), nil
}
