package main

import (
	"errors"
	"io"
	"time"

	"github.com/uttt-analyze/uttt-analyze/internal/book"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/upkeep"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

func (in *invocation) storeDir() (string, error) { return upkeep.Dir(in.storeFlag, in.getenv) }

func (in *invocation) warnOfStore(err error) { in.warnf("%v", upkeep.NamePosition(err)) }

// warnUnlessDamage is for the commands that list the damage themselves.
func (in *invocation) warnUnlessDamage(err error) {
	if !errors.As(err, new(store.Damage)) {
		in.warnOfStore(err)
	}
}

// warnUnlessOfEntry is for the commands that are there to put a wrong entry right.
func (in *invocation) warnUnlessOfEntry(err error) {
	if damage, _ := errors.AsType[store.Damage](err); damage.Position == nil {
		in.warnOfStore(err)
	}
}

// closeStore lets Ctrl-C cut short the merges of a large store.
func (in *invocation) closeStore(disk *store.Store) {
	start := time.Now()
	defer in.showLive(func() string {
		if time.Since(start) < time.Second {
			return ""
		}
		return "Merging the store's files. Ctrl-C leaves that to a later run."
	})()
	_ = disk.Shutdown(in.ctx) // A failure has been a warning.
}

// keeper opens the store for a store command. An absent one is made only for a command
// that fills it, and otherwise reads as empty.
func (in *invocation) keeper(fills bool, warn func(error)) (_ *upkeep.Keeper, err error) {
	if in.noStore {
		return nil, usageErrorf("the store commands cannot take --no-store")
	}
	k := &upkeep.Keeper{Time: in.limits.Time, Show: in.showLive, Solver: func() (*solver.Solver, error) {
		return in.newSolver(solver.Options{Threads: in.threads, HashBytes: in.hashBytes, Store: book.Over(nil)})
	}}
	if k.Dir, err = in.storeDir(); err != nil {
		return nil, err
	}
	if fills || !upkeep.Absent(k.Dir) {
		k.Store, err = in.openStore(warn)
		return k, err
	}
	// The user's usual store, UTTT_STORE included, is only absent until a search has made it.
	if in.storeFlag != "" {
		in.warnf("there is no store at %s, so it counts as empty", k.Dir)
	}
	var release func()
	if k.Store, release, err = upkeep.OpenEmpty(store.Options{Limit: in.storeLimit}); err == nil {
		in.atExit(release)
	}
	return k, err
}

// finding is an answer of the store and certificate commands.
type finding interface {
	Text() string
	AddTo(*render.Record)
}

func (in *invocation) printFinding(f finding) error {
	if !in.json() {
		_, err := io.WriteString(in.stdout, f.Text())
		return err
	}
	var record render.Record
	f.AddTo(&record)
	return in.printRecord(&record)
}
