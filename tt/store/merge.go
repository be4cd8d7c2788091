package store

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const lockRetry = 20 * time.Millisecond

// Merges take turns under this lock. Reading and saving never take it.
func (s *Store) newLock() *flock.Flock {
	return flock.New(filepath.Join(s.dir, lockName), flock.SetPermissions(0o666))
}

// whileLocked waits for any merge to end, and then runs the job.
func (s *Store) whileLocked(ctx context.Context, job func() error) error {
	lock := s.newLock()
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return fmt.Errorf("cannot lock the store: %w", err)
	}
	defer func() { _ = lock.Close() }()
	removeScratch(s.dir)
	return job()
}

// A plan says what a merge takes in besides the journals, and what it leaves out.
type plan struct {
	pick func(*snapshot) []*segment
	// leaveOut, if set, is asked about the records of each key.
	leaveOut func([]record) bool
	// copying passes on unread a record that is alone with its key, as every probe validates it.
	copying bool
	report  func(Damage)
}

func allSegments(from *snapshot) []*segment { return from.segments }

// merge replaces the journals and the picked segments by one new segment. If that
// leaves the store beyond its limit, it goes on to drop the cheapest entries.
// The caller holds the lock.
func (s *Store) merge(ctx context.Context, p plan) error {
	for {
		if err := s.mergeOnce(ctx, p, s.limit); err != nil {
			return err
		}
		// A table is larger than the journal that it came from.
		s.mu.RLock()
		over := s.view.size()-s.view.journalBytes > s.limit
		s.mu.RUnlock()
		if !over {
			return nil
		}
	}
}

// mergeOnce changes nothing that can be read until the new segment is whole.
func (s *Store) mergeOnce(ctx context.Context, p plan, limit int64) error {
	if err := sealJournal(s.dir); err != nil {
		return err
	}
	s.mu.Lock()
	s.backlog = len(s.unsent)
	s.mu.Unlock()
	from, err := takeSnapshot(s.dir, nil, nil)
	if err != nil {
		return err
	}
	replaced, err := s.rewrite(ctx, from, p, limit)
	from.close()
	if err != nil {
		return err
	}
	return s.refresh(replaced...)
}

// rewrite builds the new segment, and returns the names of what it replaces.
func (s *Store) rewrite(ctx context.Context, from *snapshot, p plan, limit int64) (replaced []string, err error) {
	segments, kept := p.pick(from), keepAll
	if from.size() > limit {
		segments, p.copying = from.segments, false
		if kept, err = s.cutFor(ctx, from); err != nil {
			return nil, err
		}
	}
	replaced = slices.Clone(from.sealed)
	damage := slices.Clone(from.damage)
	for _, segment := range segments {
		replaced, damage = append(replaced, segment.name), append(damage, segment.damage...)
	}
	if err := buildSegment(ctx, s.dir, kept.apply(p.records(from, segments))); err != nil {
		return nil, err
	}
	for _, d := range damage {
		p.report(d)
	}
	if slices.ContainsFunc(damage, func(d Damage) bool { return d.File == markerName }) {
		return replaced, writeMarker(s.dir)
	}
	return replaced, nil
}

func (p plan) records(from *snapshot, segments []*segment) cursor {
	others := snapshot{segments: slices.DeleteFunc(slices.Clone(from.segments), func(s *segment) bool { return slices.Contains(segments, s) })}
	return resolving(from.cursors(segments, p.report), func(group []record) record {
		if p.leaveOut != nil && p.leaveOut(group) {
			return nil
		}
		if p.copying && len(group) == 1 {
			return group[0]
		}
		if r := resolve(group, p.report); r != nil {
			return r
		}
		return disputing(group, resolve(others.find(group[0].key(), p.report), p.report))
	}, p.report)
}

// disputing returns a record that contradicts the one in the segments that a merge
// leaves alone. Dropping it with the rest of its group would bring that one back into use.
func disputing(group []record, elsewhere record) record {
	for _, r := range group {
		if elsewhere != nil && r.validate() == nil {
			if _, agree := combine(elsewhere, r); !agree {
				return r
			}
		}
	}
	return nil
}
