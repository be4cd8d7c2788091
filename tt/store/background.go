package store

import (
	"errors"
	"time"
)

// pollInterval is how soon a process sees what others have saved.
const pollInterval = 500 * time.Millisecond

// keepInStep writes saves as they come, and picks up those of other processes.
// A failed write is tried again at each poll.
func (s *Store) keepInStep() {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-s.stop:
			return
		case <-s.wake:
			if !s.unwritable.Load() {
				_ = s.flush() // It warns.
			}
		case <-poll.C:
			_ = s.flush()
			if err := s.refresh(); err != nil {
				s.warnf("cannot be read: %w", cause(err))
			}
		}
	}
}

// flush moves the unsent records to the journal, keeping them in sight all along.
func (s *Store) flush() error {
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	if !s.hasUnsent() {
		return nil
	}
	var records []record
	err := appendJournal(s.dir, func() ([]record, error) {
		err := s.heedDrops()
		s.mu.RLock()
		defer s.mu.RUnlock()
		records = s.unsent.sorted()
		return records, err
	})
	if err != nil {
		s.warnUnwritable(err)
		return err
	}
	s.unwritable.Store(false)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.wrote = true
	for _, r := range records {
		s.view.journaled.add(r)
		s.unsent.remove(r)
	}
	return nil
}

func (s *Store) hasUnsent() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.unsent) > 0
}

// refresh retires the files that a merge has replaced, if any, and brings the
// view up to date with the directory.
func (s *Store) refresh(replaced ...string) error {
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	if len(replaced) == 0 && fingerprint(s.dir) == s.seen {
		return nil
	}
	// Windows cannot remove a mapped file, so the view lets go first.
	err := s.replaceView(replaced)
	for _, name := range replaced {
		err = errors.Join(err, retire(s.dir, name))
	}
	removeRetired(s.dir)
	if err == nil {
		err = s.heedDrops()
	}
	for _, damage := range s.view.evidentDamage() {
		s.warnOfDamage(damage)
	}
	return err
}

func (s *Store) replaceView(without []string) error {
	seen := fingerprint(s.dir)
	view, err := takeSnapshot(s.dir, s.view.segments, without)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.view.closeExcept(view.segments)
	s.view, s.seen = view, seen
	if view.size() > 0 {
		s.filled.Store(true)
	}
	return nil
}
