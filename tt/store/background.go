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

// keepTidy runs apart from keepInStep, so that a long merge holds up no save.
func (s *Store) keepTidy() {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-s.stop:
			return
		case <-poll.C:
			s.tidy()
		}
	}
}

// flush moves the unsent records to the journal, keeping them in sight all along.
func (s *Store) flush() error {
	s.diskMu.Lock()
	defer s.diskMu.Unlock()
	s.mu.RLock()
	records := s.unsent.sorted()
	s.mu.RUnlock()
	if len(records) == 0 {
		return nil
	}
	if err := appendJournal(s.dir, records); err != nil {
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

// refresh removes the files that a merge has replaced, if any, and brings the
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
		err = errors.Join(err, discard(s.dir, name))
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
