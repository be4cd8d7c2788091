package store

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"
)

const (
	// journalLimit is the size at which the journal, which every Open reads
	// whole, is folded into a segment.
	journalLimit = 256 << 10
	// tierRatio is how many times larger a segment has to be than all smaller
	// ones together to stay out of their merge. A probe asks every segment.
	tierRatio = 4
	// quickMerge bounds the merge that empties the journal. A longer one comes
	// after it, so that to interrupt that leaves no journal to pile up.
	quickMerge = 32 << 20

	// maxBacklog is the most saves that may come between two merges. The caller of
	// the next does the merge, waiting for at most backlogPatience for another run's.
	maxBacklog      = 1 << 15
	backlogPatience = 2 * time.Second
)

// keepTidy runs apart from keepInStep, so that a long merge holds up no save.
func (s *Store) keepTidy() {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-s.stop:
			return
		case <-poll.C:
			s.tidy(0)
		}
	}
}

// catchUp holds back a caller that saves faster than the store merges.
func (s *Store) catchUp() {
	behind := func() bool {
		s.mu.RLock()
		defer s.mu.RUnlock()
		return s.backlog > maxBacklog && !s.closed
	}
	if !behind() {
		return
	}
	s.backlogMu.Lock()
	defer s.backlogMu.Unlock()
	if !behind() {
		return
	}
	if s.flush() == nil {
		s.tidy(backlogPatience)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.backlog = 0
}

// tidy does the merges that are due, unless another process is merging for longer
// than the patience. Only a process that has saved something tidies.
func (s *Store) tidy(patience time.Duration) {
	s.tidyMu.Lock()
	defer s.tidyMu.Unlock()
	s.mu.RLock()
	due := s.wrote && (s.view.journalBytes > journalLimit || s.backlog > maxBacklog || s.view.size() > s.limit || s.view.outOfTiers())
	s.mu.RUnlock()
	if !due || time.Now().Before(s.tidyAfter) {
		return
	}
	lock := s.newLock()
	defer func() { _ = lock.Close() }()
	locked, err := lock.TryLock()
	if !locked && err == nil {
		waiting, stop := context.WithTimeout(s.tidying, patience)
		defer stop()
		locked, err = lock.TryLockContext(waiting, lockRetry)
	}
	if locked {
		removeScratch(s.dir)
		err = s.mergeTiers(s.tidying)
	}
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		s.tidyAfter = time.Now().Add(time.Minute)
		s.warnUnmerged(err)
	}
}

// mergeTiers folds the journal, and leaves the segments in tiers and within the limit.
// The caller holds the lock.
func (s *Store) mergeTiers(ctx context.Context) error {
	upTo := func(most int64) plan {
		pick := func(from *snapshot) []*segment { return lowTiers(from.segments, from.journalBytes, most) }
		return plan{pick: pick, copying: true, report: s.warnOfLoss}
	}
	if err := s.mergeOnce(ctx, upTo(quickMerge), math.MaxInt64); err != nil {
		return err
	}
	s.mu.RLock()
	due := s.view.size() > s.limit || s.view.outOfTiers()
	s.mu.RUnlock()
	if !due {
		return nil
	}
	return s.merge(ctx, upTo(math.MaxInt64))
}

func (s *snapshot) outOfTiers() bool { return len(lowTiers(s.segments, 0, math.MaxInt64)) > 1 }

// lowTiers picks the segments to merge with a journal, for a result of at most so many
// bytes. Sizes then grow geometrically, so there are few segments, and an entry is
// rewritten only a few times.
func lowTiers(segments []*segment, journalBytes, most int64) []*segment {
	bySize := slices.SortedFunc(slices.Values(segments), func(a, b *segment) int { return cmp.Compare(a.size, b.size) })
	picked, smaller := 0, journalBytes
	for i, segment := range bySize {
		if segment.size <= max(tierRatio*smaller, journalLimit) && smaller+segment.size <= most {
			picked = i + 1
		}
		smaller += segment.size
	}
	return bySize[:picked]
}
