package main

import (
	"github.com/uttt-analyze/uttt-analyze/internal/book"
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
	s, err := solver.New(options)
	if err != nil {
		return nil, usageErrorf("%w: give a smaller --hash", err)
	}
	in.atExit(s.Close)
	return s, nil
}

// solverStore returns the opening book over the store on disk. The book is part of
// the program, so it stays under --no-store, and when the store cannot be opened.
func (in *invocation) solverStore() solver.Store {
	if in.noStore {
		return book.Over(nil)
	}
	disk, err := in.openStore(in.warnOfStore)
	if err != nil {
		in.warnf("%v; going on in memory", err)
		return book.Over(nil)
	}
	return book.Over(disk)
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
	in.atExit(func() { _ = disk.Close() }) // A failure has gone to warn.
	return disk, nil
}
