// Package upkeep does the work of the store commands: it shows, checks and mends
// a store, and finds the records in it that are false.
package upkeep

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// Keeper looks after one open store.
type Keeper struct {
	Store *store.Store
	// Dir names the store in reports.
	Dir string
	// Solver returns the solver that proves entries again. It must not use the store.
	Solver func() (*solver.Solver, error)
	// Time bounds those searches in all. Zero leaves it to the job.
	Time time.Duration
	// Show, if set, keeps a line of their progress up to date until it is stopped.
	Show func(text func() string) (stop func())
}

// Absent reports whether opening a store in dir would make a new one.
func Absent(dir string) bool {
	entries, err := os.ReadDir(dir)
	return errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0
}

// OpenEmpty returns an empty store that stands in for an absent one, and leaves
// nothing behind once it is released.
func OpenEmpty(options store.Options) (empty *store.Store, release func(), err error) {
	dir, err := os.MkdirTemp("", "uttt-empty-store")
	if err != nil {
		return nil, nil, err
	}
	if empty, err = store.Open(dir, options); err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(dir))
	}
	return empty, func() {
		_ = empty.Close()
		_ = os.RemoveAll(dir)
	}, nil
}

// NamePosition adds to an error or a warning of the store the position that it is about.
func NamePosition(err error) error {
	if contradiction, ok := errors.AsType[*store.ContradictionError](err); ok {
		return fmt.Errorf("%w, in the position\n  %s", err, notation.FormatPosition(contradiction.Position))
	}
	if damage, ok := errors.AsType[store.Damage](err); ok && damage.Position != nil {
		return fmt.Errorf("%w. The position is\n  %s", err, notation.FormatPosition(*damage.Position))
	}
	return err
}
