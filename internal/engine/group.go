package engine

import (
	"hash/maphash"
	"sync"

	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
)

// Group names engines that work on one proof and share the entries of their tables
// that cost most. Shared entries are believed, but only within their group, and
// nothing that a group finds goes to the store. Without a name it is no group.
type Group struct {
	Name string
	// Send, if set, is given entries for the others' Engine.TakeEntries, a few kilobytes at a time.
	Send func(entries []byte)
	// From is the least work, in nodes, behind an entry that is sent.
	From uint64
}

// InGroup returns a view of the engine whose calls belong to the group.
func (e *Engine) InGroup(group Group) *Engine {
	view := *e
	view.group = group
	return &view
}

// TakeEntries takes in what another engine of the group has sent. It may be called at any time.
func (e *Engine) TakeEntries(group string, entries []byte) {
	if len(entries) == 0 || entries[0] != exact.Revision {
		return
	}
	salt, size := e.saltOf(group), len(exact.SharedEntry{})
	for rest := entries[1:]; len(rest) >= size; rest = rest[size:] {
		(*exact.SharedEntry)(rest).SaveTo(e.table, salt)
	}
}

func (e *Engine) saltOf(group string) uint64 { return maphash.String(e.secret, group) | 1 }

func (j *job) joinGroup() {
	if group := j.engine.group; group.Name != "" {
		j.salt, j.shareFrom = j.engine.saltOf(group.Name), float32(group.From)
		if group.Send != nil {
			j.outbox.send, j.share = group.Send, j.outbox.add
		}
	}
	j.prepare(j.lead)
}

func (j *job) inGroup() bool { return j.salt != 0 }

// prepare sets a thread up for the job's group, or for none.
func (j *job) prepare(t *thread) {
	t.prover.Salt, t.prover.Share, t.prover.ShareFrom = j.salt, j.share, j.shareFrom
	if j.engine.store != nil {
		t.prover.Archive = archive{store: j.engine.store, readOnly: j.inGroup()}
	}
}

// outbox gathers the entries of all of a job's threads, behind the revision of their meaning.
type outbox struct {
	send    func([]byte)
	lock    sync.Mutex
	entries []byte
}

func (o *outbox) add(entry exact.SharedEntry) {
	const batchBytes = 8 << 10
	o.lock.Lock()
	defer o.lock.Unlock()
	if o.entries == nil {
		o.entries = append(make([]byte, 0, batchBytes), exact.Revision)
	}
	if o.entries = append(o.entries, entry[:]...); len(o.entries)+len(entry) > batchBytes {
		o.flush()
	}
}

func (o *outbox) flush() {
	if o.entries != nil {
		o.send(o.entries)
		o.entries = nil
	}
}
