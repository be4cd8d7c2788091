package estimate

import (
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// memo keeps the children of the nodes that one thread searched last, so that the next
// depth need not evaluate them again. It is read only for a node that the table holds,
// so clearing the table is enough to forget everything.
type memo [1 << 15]memoLine

// memoLine fills a cache line. A node with more children goes on in the next.
type memoLine struct {
	// check is that of the node's key, with the number of children in its low byte.
	check    uint64
	children [14]child
}

func (m *memo) line(slot uint64) *memoLine { return &m[slot%uint64(len(m))] }

func (m *memo) prefetch(key game.Key) { memory.Prefetch(unsafe.Pointer(m.line(key.Slot))) }

// recall returns no children if any are lost.
func (m *memo) recall(key game.Key, room *childList) []child {
	count := uint8(m.line(key.Slot).check)
	for at, slot := 0, key.Slot; at < int(count); at, slot = at+len(memoLine{}.children), slot+1 {
		line := m.line(slot)
		if line.check != key.Check<<8|uint64(count) {
			return nil
		}
		*(*[len(line.children)]child)(room[at:]) = line.children
	}
	return room[:count]
}

func (m *memo) keep(key game.Key, room *childList, count int) {
	for at, slot := 0, key.Slot; at < count; at, slot = at+len(memoLine{}.children), slot+1 {
		line := m.line(slot)
		line.check, line.children = key.Check<<8|uint64(count), [len(line.children)]child(room[at:])
	}
}

// childList has room for any node's children, in whole lines.
type childList [6 * len(memoLine{}.children)]child
