package cluster

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
)

// A submitter that has had workers waits longer for them, since it has more to lose.
const firstWait, laterWait = 10 * time.Second, 30 * time.Second

// roster is what a submitter knows of the workers. Submitter.mu guards it.
type roster struct {
	workers map[string]sighting
	slots   int
	// otherVersion is that of the latest worker that cannot take our jobs.
	otherVersion int
	hadWorkers   bool
	// absent is jobs waiting with nobody to do them.
	absent trouble
	swept  time.Time
}

type sighting struct {
	slots int
	at    time.Time
}

func (s *Submitter) notePresence(msg *nats.Msg) {
	var p presence
	if json.Unmarshal(msg.Data, &p) != nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.Version != version {
		s.otherVersion = p.Version
		return
	}
	s.setSlots(p.Worker, min(max(p.Slots, 0), maxSlots))
}

func (s *Submitter) setSlots(worker string, slots int) {
	s.slots += slots - s.workers[worker].slots
	s.freeSlots.Resize(s.slots)
	if slots == 0 {
		delete(s.workers, worker)
		return
	}
	s.workers[worker] = sighting{slots, time.Now()}
	s.hadWorkers, s.absent = true, trouble{}
}

// shareFrom grows with the square of the workers. Each hears every other, so
// that keeps the server's traffic the same for any number of them.
func (s *Submitter) shareFrom() uint64 {
	const forEachPair = 32
	s.mu.Lock()
	defer s.mu.Unlock()
	if workers := uint64(len(s.workers)); workers > 1 {
		return forEachPair * workers * workers
	}
	return 0
}

// checkWorkers warns when nobody is there to do a job, and fails once that has lasted.
func (s *Submitter) checkWorkers() error {
	if time.Since(s.swept) > s.beat() {
		s.swept = time.Now()
		for worker, seen := range s.workers {
			if time.Since(seen.at) > s.deadline() {
				s.setSlots(worker, 0)
			}
		}
	}
	if s.slots > 0 {
		return nil
	}
	return s.endure(&s.absent, s.absence())
}

// trouble is something that keeps jobs from being done, and may pass.
type trouble struct {
	since  time.Time
	warned bool
}

// endure warns of trouble that lasts a moment, and returns it once it has lasted too long.
func (s *Submitter) endure(t *trouble, err error) error {
	if t.since.IsZero() {
		t.since = time.Now()
	}
	lasted, wait := time.Since(t.since), cmp.Or(s.wait, firstWait)
	if s.hadWorkers {
		wait = cmp.Or(s.wait, laterWait)
	}
	if lasted >= wait {
		return err
	}
	if lasted >= s.beat() && !t.warned {
		t.warned = true
		s.notifyf("%v; waiting up to %v", err, wait)
	}
	return nil
}

func (s *Submitter) absence() error {
	switch {
	case !s.conn.IsConnected():
		return fmt.Errorf("no server answers at %s", s.address)
	case s.otherVersion != 0:
		return fmt.Errorf("no worker at %s speaks protocol version %d, but one speaks version %d", s.address, version, s.otherVersion)
	}
	return fmt.Errorf("no worker is connected to %s (start one with uttt-analyze worker)", s.address)
}
