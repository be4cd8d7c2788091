package estimate

import (
	"sync/atomic"
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Memo keeps the children of the nodes that were searched last, with the scores that searches gave
// them. It is a ring that threads share without locks, and each visit to a node adds a record:
//
//	| checksum 56 | led 1 | count 7 |, then the children, two to a word
//
// The checksum covers the node's key, so a record that is overwritten or half written is not read.
// Only the node's entry in the table leads to it, so clearing the table is enough to forget everything.
type Memo struct {
	words []uint64
	// pages counts those ever handed to threads.
	pages atomic.Uint64
}

// The sizes that a memo may have. A search fills about nine bytes a node.
const (
	LeastMemoBytes = 2 << 20
	MostMemoBytes  = 64 << 20
)

const (
	pageWords = 128
	// led marks a record whose first child beat alpha.
	led       = 1 << 7
	countMask = led - 1
)

// NewMemo returns a memo that lies in the words.
func NewMemo(words []uint64) *Memo { return &Memo{words: words} }

// SmallMemo returns one for searches of up to some 50,000 nodes.
func SmallMemo() *Memo { return NewMemo(make([]uint64, LeastMemoBytes/8)) }

// page is the words that are left to one thread. The zero value has none.
type page struct{ next, end uint64 }

// childList has room for any node's children, in whole words.
type childList [(game.MaxPlies + 1) / 2]uint64

func (l *childList) first(count int) []child {
	return (*[2 * len(l)]child)(unsafe.Pointer(l))[:count]
}

// copyChecked returns the checksum of what it has copied.
func copyChecked(to, from []uint64, key game.Key) uint64 {
	const oddMixer = 0x9e3779b97f4a7c15
	sum := key.Check
	for i, word := range from {
		to[i], sum = word, (sum^word)*oddMixer
		sum ^= sum >> 32
	}
	return sum &^ (led | countMask)
}

// keep records the first children of the list, and returns where. It moves the best, if there is one, to the front.
func (m *Memo) keep(p *page, key game.Key, list *childList, count int, best game.Move) (at uint64) {
	header, words := uint64(count), uint64(count+1)/2
	if best != game.NoMove {
		header |= led
		lead(list.first(count), best)
	}
	if p.end-p.next <= words {
		p.next = (m.pages.Add(1) - 1) % uint64(len(m.words)/pageWords) * pageWords
		p.end = p.next + pageWords
	}
	at, p.next = p.next, p.next+1+words
	m.words[at] = header | copyChecked(m.words[at+1:], list[:words], key)
	return at
}

// recall returns no children if the record is lost.
func (m *Memo) recall(at uint64, key game.Key, list *childList) (children []child, best game.Move) {
	header := m.words[at]
	count := min(header&countMask, game.MaxPlies)
	record := m.words[at+1 : min(at+1+(count+1)/2, uint64(len(m.words)))]
	if count == 0 || copyChecked(list[:], record, key) != header&^(led|countMask) {
		return nil, game.NoMove
	}
	if children, best = list.first(int(count)), game.NoMove; header&led != 0 {
		best = children[0].move()
	}
	return children, best
}
