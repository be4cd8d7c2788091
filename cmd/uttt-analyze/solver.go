package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// openSolver returns a solver as the shared flags describe it, with solverStore
// behind it. Both are closed after the command has printed its answers.
func (in *invocation) openSolver() (*solver.Solver, error) {
	return in.newSolver(solver.Options{Threads: in.threads, HashBytes: in.hashBytes, Store: in.solverStore()})
}

// newSolver returns a solver that lasts as long as the command.
func (in *invocation) newSolver(options solver.Options) (*solver.Solver, error) {
	options.Observer = searchNotes{in}
	s, err := solver.New(options)
	if errors.Is(err, nnue.ErrNotLoaded) {
		return nil, err
	} else if err != nil {
		return nil, usageErrorf("%w: give a smaller --hash", err)
	}
	in.atExit(s.Close)
	if err := memory.Shortfall(cmp.Or(options.HashBytes, solver.DefaultHashBytes), s.HashBytes()); err != nil {
		in.warnf("%v", err)
	}
	return s, nil
}

// searchNotes is a solver.Observer that writes to standard error.
type searchNotes struct{ in *invocation }

func (n searchNotes) Contradicted(searched, at game.Position) {
	where := strconv.Quote(notation.FormatPosition(searched))
	if at != searched {
		where += fmt.Sprintf(", further on at %q", notation.FormatPosition(at))
	}
	if n.in.noStore {
		n.in.warnf("proofs contradict each other in %s; searching again", where)
		return
	}
	n.in.warnf("proofs contradict each other in %s; searching again without those of the store. "+
		`"uttt-analyze store check --prove --repair" finds and drops false records`, where)
}

func (n searchNotes) Resumed(p game.Position, nodes uint64) {
	n.in.notef("note: resuming the search of %q from a bookmark, after %s nodes", notation.FormatPosition(p), render.Count(nodes))
}

// solverStore returns the opening book over the store on disk. The book is part of
// the program, so it stays under --no-store, and when the store cannot be opened.
func (in *invocation) solverStore() solver.Store {
	if in.noStore {
		return in.library.Over(nil)
	}
	disk, err := in.openStore(in.warnOfStore)
	if err != nil {
		in.warnf("%v; going on in memory", err)
		return in.library.Over(nil)
	}
	return in.library.Over(disk)
}

func (in *invocation) openStore(warn func(error)) (*store.Store, error) {
	dir, err := in.storeDir()
	if err != nil {
		return nil, err
	}
	disk, err := store.Open(dir, store.Options{Limit: in.storeLimit, Warn: warn})
	if err != nil {
		return nil, err
	}
	in.atExit(func() { in.closeStore(disk) })
	return disk, nil
}
