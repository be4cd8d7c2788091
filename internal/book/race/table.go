package race

import (
	"math/bits"
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// entry is what is proved of a position, in moves of X's.
type entry struct {
	Check uint64
	Slot  uint32
	// WinIn is a number of moves in which X wins, or 0. NoWinIn is one in which X does not.
	WinIn, NoWinIn uint8
	// Work is the bit length of the nodes spent, and decides what is kept.
	Work uint8
}

type bucket [4]entry

type table struct{ memory.Block[bucket] }

func newTable(bytes int64) (table, error) {
	block, err := memory.Map[bucket](int(max(1, bytes/int64(unsafe.Sizeof(bucket{})))))
	return table{block}, err
}

func (t *table) bucket(slot uint32) *bucket { return &t.Items[uint64(slot)*uint64(len(t.Items))>>32] }

func (t *table) prefetch(key game.Key) { memory.Prefetch(unsafe.Pointer(t.bucket(uint32(key.Slot)))) }

// find returns the position's entry, or one that knows nothing.
func (t *table) find(key game.Key) entry {
	slot := uint32(key.Slot)
	b := t.bucket(slot)
	for i := range b {
		if b[i].Check == key.Check && b[i].Slot == slot {
			return b[i]
		}
	}
	return entry{Check: key.Check, Slot: slot}
}

func (t *table) keep(e entry) {
	b := t.bucket(e.Slot)
	victim := &b[0]
	for i := range b {
		if b[i].Check == e.Check && b[i].Slot == e.Slot {
			victim = &b[i]
			break
		}
		if b[i].Work < victim.Work {
			victim = &b[i]
		}
	}
	*victim = e
}

func (e entry) settles(moves int) (wins, settled bool) {
	wins = e.WinIn != 0 && int(e.WinIn) <= moves
	return wins, wins || int(e.NoWinIn) >= moves
}

// with returns the entry after a search that it did not settle.
func (e entry) with(wins bool, moves int, nodes uint64) entry {
	if wins {
		e.WinIn = uint8(moves)
	} else {
		e.NoWinIn = uint8(moves)
	}
	e.Work = max(e.Work, uint8(bits.Len64(nodes)))
	return e
}
