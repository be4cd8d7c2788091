package race

import "github.com/uttt-analyze/uttt-analyze/game"

// entry is what is proved of a position, in plies counted from the empty board.
type entry struct {
	Check uint64
	Slot  uint32
	// WinBy is a ply by which X wins, or 0. NoWinBy is one by which X does not.
	WinBy, NoWinBy uint8
	// Work is the bit length of the nodes spent, and decides what is kept.
	Work uint8
}

type bucket [4]entry

const bucketBytes = 64

type table []bucket

func (t table) bucket(slot uint32) *bucket { return &t[uint64(slot)*uint64(len(t))>>32] }

// find returns the position's entry, or one that knows nothing.
func (t table) find(key game.Key) entry {
	slot := uint32(key.Slot)
	b := t.bucket(slot)
	for i := range b {
		if b[i].Check == key.Check && b[i].Slot == slot {
			return b[i]
		}
	}
	return entry{Check: key.Check, Slot: slot}
}

func (t table) keep(e entry) {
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

func (e entry) settles(deadline int) (wins, settled bool) {
	wins = e.WinBy != 0 && int(e.WinBy) <= deadline
	return wins, wins || int(e.NoWinBy) >= deadline
}
