package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

const (
	// journalLimit is the size at which the journal, which every Open reads
	// whole, is folded into a segment.
	journalLimit = 256 << 10
	// tidyLimit bounds the segments that a search merges on the side, since Close waits for it.
	tidyLimit = 32 << 20
	// segmentOverhead covers a segment's manifest and table footers, and the marker.
	segmentOverhead = 512
)

// Merges take turns under this lock. Reading and saving never take it.
func (s *Store) newLock() *flock.Flock {
	return flock.New(filepath.Join(s.dir, lockName), flock.SetPermissions(0o666))
}

// whileLocked waits for any merge to end, and then runs the job.
func (s *Store) whileLocked(ctx context.Context, job func() error) error {
	lock := s.newLock()
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return fmt.Errorf("cannot lock the store: %w", err)
	}
	defer func() { _ = lock.Close() }()
	return job()
}

// tidy folds a long journal and keeps the store within its limit, unless another
// process is merging. Only a process that has saved something tidies.
func (s *Store) tidy() {
	s.mu.RLock()
	due := s.wrote && (s.view.journalBytes > journalLimit || s.view.size() > s.limit)
	s.mu.RUnlock()
	if !due || time.Now().Before(s.tidyAfter) {
		return
	}
	lock := s.newLock()
	defer func() { _ = lock.Close() }()
	locked, err := lock.TryLock()
	if locked {
		err = s.merge(context.Background(), smallSegments, s.warnOfLoss)
	}
	if err != nil {
		s.tidyAfter = time.Now().Add(time.Minute)
		s.warnf("cannot be compacted: %w", cause(err))
	}
}

func allSegments(from *snapshot) []*segment { return from.segments }

// smallSegments picks those not much larger than all that is smaller, so that
// sizes grow geometrically and an entry is rewritten only a few times.
func smallSegments(from *snapshot) []*segment {
	bySize := slices.SortedFunc(slices.Values(from.segments), func(a, b *segment) int { return cmp.Compare(a.size, b.size) })
	total := from.journalBytes
	for i, segment := range bySize {
		if segment.size > max(2*total, journalLimit) || total+segment.size > tidyLimit {
			return bySize[:i]
		}
		total += segment.size
	}
	return bySize
}

// merge replaces the journals and the picked segments by one new segment. If that
// leaves the store beyond its limit, it goes on to drop the cheapest entries.
// The caller holds the lock.
func (s *Store) merge(ctx context.Context, pick func(*snapshot) []*segment, report func(Damage)) error {
	for {
		if err := s.mergeOnce(ctx, pick, report); err != nil {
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

func (s *Store) mergeOnce(ctx context.Context, pick func(*snapshot) []*segment, report func(Damage)) error {
	if err := errors.Join(s.removeScratch(), sealJournal(s.dir)); err != nil {
		return err
	}
	from, err := takeSnapshot(s.dir, nil, nil)
	if err != nil {
		return err
	}
	replaced, err := s.rewrite(ctx, from, pick(from), report)
	from.close()
	if err != nil {
		return err
	}
	return s.refresh(replaced...)
}

// rewrite builds the new segment, and returns the names of what it replaces.
func (s *Store) rewrite(ctx context.Context, from *snapshot, segments []*segment, report func(Damage)) ([]string, error) {
	records := from.cursor(segments, report)
	if from.size() > s.limit {
		segments = from.segments
		// A tenth is left free, so that the next save does not start this again.
		cut, err := findCut(ctx, from.cursor(segments, func(Damage) {}), s.limit-s.limit/10-segmentOverhead)
		if err != nil {
			return nil, err
		}
		if cut != keepAll {
			s.warnf("has reached its size limit, so its cheapest entries are dropped")
		}
		records = cut.apply(from.cursor(segments, report))
	}
	replaced, damage := slices.Clone(from.sealed), slices.Clone(from.damage)
	for _, segment := range segments {
		replaced, damage = append(replaced, segment.name), append(damage, segment.damage...)
	}
	if err := buildSegment(ctx, s.dir, records); err != nil {
		return nil, err
	}
	for _, d := range damage {
		report(d)
	}
	if slices.ContainsFunc(damage, func(d Damage) bool { return d.File == markerName }) {
		return replaced, writeMarker(s.dir)
	}
	return replaced, nil
}

// removeScratch clears away what a killed merge left behind.
func (s *Store) removeScratch() error {
	names, err := list(s.dir, scratchPrefix)
	for _, name := range names {
		err = errors.Join(err, discard(s.dir, name))
	}
	return err
}

// A cut keeps the entries above a grade of cost, and those of that grade while room lasts.
type cut struct {
	grade uint32
	room  int64
}

var keepAll = cut{room: math.MaxInt64}

// grade orders costs to one part in 2,048, in few enough steps to count them in memory.
func grade(r record) uint32 { return math.Float32bits(float32(r.nodes())) >> 12 }

// findCut finds the cut that keeps the costliest records that fit in the room.
func findCut(ctx context.Context, records cursor, room int64) (cut, error) {
	sizes := map[uint32]int64{}
	err := records.each(ctx, func(r record) error {
		sizes[grade(r)] += tableBytes(r)
		return nil
	})
	for _, grade := range slices.Backward(slices.Sorted(maps.Keys(sizes))) {
		if sizes[grade] > room {
			return cut{grade, room}, err
		}
		room -= sizes[grade]
	}
	return keepAll, err
}

func (c cut) apply(records cursor) cursor {
	return func() (record, error) {
		for {
			r, err := records()
			if r == nil || grade(r) > c.grade {
				return r, err
			}
			if grade(r) == c.grade && tableBytes(r) <= c.room {
				c.room -= tableBytes(r)
				return r, nil
			}
		}
	}
}
