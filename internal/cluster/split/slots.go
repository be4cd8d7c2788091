package split

import (
	"context"
	"slices"
	"sync"
)

// Slots keeps the jobs in flight to the number that the workers can run at once.
// A new job then goes to the worker that has just finished one, whose table is
// likely to help with it. The zero value has one slot.
type Slots struct {
	mu          sync.Mutex
	size, taken int
	waiting     []chan struct{}
}

// Resize sets the number of slots. There is always at least one.
func (s *Slots) Resize(size int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.size = size
	s.admit()
}

// Take waits for a slot, first come first served.
func (s *Slots) Take(ctx context.Context) error {
	turn := make(chan struct{})
	s.mu.Lock()
	s.waiting = append(s.waiting, turn)
	s.admit()
	s.mu.Unlock()
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.waiting, turn); i >= 0 {
		s.waiting = slices.Delete(s.waiting, i, i+1)
	} else {
		s.taken--
		s.admit()
	}
	return ctx.Err()
}

// Leave gives a slot back.
func (s *Slots) Leave() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.taken--
	s.admit()
}

// borrow takes a slot that nobody is waiting for.
func (s *Slots) borrow() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken >= s.size {
		return false
	}
	s.taken++
	return true
}

// demand returns the number of slots, and whether more wait than they hold.
func (s *Slots) demand() (size int, contended bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	size = max(s.size, 1)
	return size, len(s.waiting) > size
}

func (s *Slots) admit() {
	for len(s.waiting) > 0 && s.taken < max(s.size, 1) {
		s.taken++
		close(s.waiting[0])
		s.waiting = s.waiting[1:]
	}
}
