// Package store keeps proofs and deep estimates on disk, for the solver to find
// again from any mirror image of a position.
//
// Any number of processes can use one store at once. Each appends what it saves
// to a shared journal, and from time to time one of them folds the journal into
// a segment: a Badger database that is written once, and then only read. Every
// entry is checksummed and validated, and what fails is a miss with a warning.
// The formats are described in docs/store.md.
package store

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// DefaultLimit is the size of a store, in bytes, unless Options say otherwise.
const DefaultLimit = 4 << 30

// Options adjust a Store. The zero value is ready to use.
type Options struct {
	// Limit is the size in bytes beyond which the cheapest entries are dropped.
	// Zero means DefaultLimit.
	Limit int64
	// Warn, if set, is told once of each trouble that the store works around.
	// It is called from any goroutine, one call at a time, and must not use the store.
	Warn func(error)
}

// Store is a solver.Store in a directory. It is safe for concurrent use.
type Store struct {
	dir   string
	limit int64
	warnings

	// filled spares the probes of an empty store all their work.
	filled atomic.Bool
	// lent is set, under mu, once a proof or a bookmark has been read.
	lent atomic.Bool

	mu     sync.RWMutex
	view   *snapshot
	unsent recordSet // saved, and not yet in the journal
	wrote  bool
	closed bool
	// backlog counts the saves since the journal was last sealed here.
	backlog int
	drops

	// diskMu is held, before mu, to append to the journal or to replace the view.
	diskMu sync.Mutex
	seen   string // the fingerprint of the view

	// backlogMu lines up the callers that wait for a merge.
	backlogMu sync.Mutex
	// tidyMu is held, before diskMu, to merge without being asked to.
	tidyMu    sync.Mutex
	tidyAfter time.Time
	// tidying ends when such merges are to be given up.
	tidying     context.Context
	stopTidying context.CancelFunc

	wake      chan struct{}
	stop      chan struct{}
	workers   sync.WaitGroup
	closeOnce sync.Once
}

var _ solver.Store = (*Store)(nil)

// Open opens the store in dir, and makes one if dir is missing or empty. It fails,
// leaving dir as it was, if dir cannot be made or read, holds something else
// (ErrForeign) or is of a later format (ErrNewer). A store that is damaged or
// cannot be written opens with a warning.
func Open(dir string, options Options) (*Store, error) {
	s := &Store{
		dir: dir, limit: cmp.Or(max(options.Limit, 0), DefaultLimit),
		warnings: warnings{dir: dir, warn: options.Warn},
		view:     &snapshot{}, unsent: recordSet{},
		wake: make(chan struct{}, 1), stop: make(chan struct{}),
	}
	s.heeded = sizeOf(dir, droppedName)
	err := claim(dir)
	if err == nil {
		err = s.refresh()
	}
	if err != nil {
		return nil, fmt.Errorf("store %s cannot be used: %w", dir, cause(err))
	}
	if lock, err := openFile(filepath.Join(dir, lockName), os.O_WRONLY|os.O_CREATE); err != nil {
		s.warnUnwritable(err)
	} else {
		_ = lock.Close()
	}
	s.tidying, s.stopTidying = context.WithCancel(context.Background())
	s.workers.Go(s.keepInStep)
	s.workers.Go(s.keepTidy)
	return s, nil
}

// Close writes what is still unsaved, and fails if it cannot; Warn has then been
// told as well. Afterwards every probe is a miss, and nothing is saved.
//
// It also waits for the merges that are due, which in a large store can take a while.
func (s *Store) Close() error { return s.Shutdown(context.Background()) }

// Shutdown is Close, but gives up merging when the context ends. That loses
// nothing: a later run does the merge.
func (s *Store) Shutdown(ctx context.Context) (err error) {
	s.closeOnce.Do(func() {
		defer s.stopTidying()
		defer context.AfterFunc(ctx, s.stopTidying)()
		close(s.stop)
		err = s.flush()
		s.workers.Wait()
		if err == nil && ctx.Err() == nil && s.wrote && s.refresh() == nil {
			s.tidy(0)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.view.close()
		s.view, s.unsent, s.closed = &snapshot{}, nil, true
		removeRetired(s.dir)
	})
	return err
}

// Proof returns what is proved of the position.
func (s *Store) Proof(p game.Position) (solver.Proof, bool) {
	if !s.filled.Load() {
		return solver.Proof{}, false
	}
	canonical, symmetry := p.Canonical()
	r := resolve(s.lend(proofKey(&canonical)), s.warnOfDamage)
	if r == nil {
		return solver.Proof{}, false
	}
	proof, ok := r.proof()
	proof.Line = variation.Transform(proof.Line, symmetry.Inverse())
	return proof, ok
}

// SaveProof merges a proof into what is kept. Probes see it at once, and it goes
// to the disk in the background. If it contradicts what is kept, neither is
// given out again. Only a caller that saves far faster than any search is made
// to wait for the disk, so that the store does not pile up in memory.
func (s *Store) SaveProof(p game.Position, proof solver.Proof) {
	r, err := canonicalProof(p, proof)
	if err != nil {
		s.warnf("refused a proof: %w", err)
		return
	}
	s.save(r)
}

// Estimate returns the estimate kept for the position and that evaluator.
func (s *Store) Estimate(p game.Position, evaluator uint64) (solver.Estimate, bool) {
	if !s.filled.Load() {
		return solver.Estimate{}, false
	}
	canonical, symmetry := p.Canonical()
	r := s.lookup(estimateKey(&canonical, evaluator))
	if r == nil {
		return solver.Estimate{}, false
	}
	estimate, ok := r.estimate()
	return transformEstimate(estimate, symmetry.Inverse()), ok
}

// SaveEstimate keeps an estimate, unless a deeper one by that evaluator is kept,
// or one as deep that ran as long.
func (s *Store) SaveEstimate(p game.Position, evaluator uint64, estimate solver.Estimate) {
	if err := validateEstimate(p, estimate); err != nil {
		s.warnf("refused an estimate: %w", err)
		return
	}
	canonical, symmetry := p.Canonical()
	s.save(estimateRecord(estimateKey(&canonical, evaluator), transformEstimate(estimate, symmetry)))
}

// recordsOf returns every record of the key, not yet validated. The caller holds mu.
func (s *Store) recordsOf(key []byte) []record {
	return append(s.view.find(key, s.warnOfDamage), s.unsent[string(key)]...)
}

func (s *Store) lookup(key []byte) record {
	s.mu.RLock()
	found := s.recordsOf(key)
	s.mu.RUnlock()
	return resolve(found, s.warnOfDamage)
}

// maxUnsent bounds the memory taken while the journal cannot be written.
const maxUnsent = 1 << 17

func (s *Store) save(r record) {
	if kept := s.lookup(r.key()); kept != nil && bytes.Equal(kept, resolve([]record{kept, r}, s.warnOfDamage)) {
		return
	}
	s.mu.Lock()
	if !s.closed && !s.inDoubt(r) && (len(s.unsent) < maxUnsent || !s.unwritable.Load()) {
		s.unsent.add(r)
		s.filled.Store(true)
		s.backlog++
	}
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
	s.catchUp()
}
