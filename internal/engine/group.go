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
	if view.group = group; group.Name == "" {
		view.group = Group{}
	}
	return &view
}

// TakeEntries takes in what another engine of the group has sent. It may be called at any time.
func (e *Engine) TakeEntries(group string, entries []byte) {
	if group == "" || len(entries) == 0 || entries[0] != exact.Revision {
		return
	}
	salt, size := e.saltOf(group, e.epoch.Load()), len(exact.SharedEntry{})
	for rest := entries[1:]; len(rest) >= size; rest = rest[size:] {
		(*exact.SharedEntry)(rest).SaveTo(e.table, salt)
	}
}

func (e *Engine) saltOf(group string, ep *epoch) uint64 {
	if group == "" {
		return ep.salt
	}
	return ep.salt ^ maphash.String(e.secret, group)
}

func (j *job) inGroup() bool { return j.engine.group.Name != "" }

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
