package exact

import (
	"encoding/binary"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// Class is a prover's part in a proof that provers with other tables work on too.
// The zero value is none.
type Class struct {
	// Salt keeps the class's entries apart from all others, so that a false lesson
	// can mislead only this class. Each table's owner has its own, and keeps it secret.
	Salt uint64
	// Teach is given each entry that took From nodes or more.
	Teach func(Lesson)
	From  float32
}

// Lesson is a table entry on its way to another table: Key.Slot, Key.Check, and
// the priority above the payload.
type Lesson [3 * 8]byte

// put saves what a search found of a node.
func (pr *Prover) put(key game.Key, payload uint64, work float32) {
	priority := PriorityOf(work)
	pr.table.Save(key, payload, priority)
	if pr.Class.Teach != nil && work >= pr.Class.From {
		var lesson Lesson
		binary.BigEndian.PutUint64(lesson[0:], key.Slot)
		binary.BigEndian.PutUint64(lesson[8:], key.Check^pr.Class.Salt)
		binary.BigEndian.PutUint64(lesson[16:], uint64(priority)<<tt.PayloadBits|payload)
		pr.Class.Teach(lesson)
	}
}

// SaveTo puts the lesson into a table, unless that knows better.
func (l *Lesson) SaveTo(table *tt.Table, salt uint64) {
	key := game.Key{Slot: binary.BigEndian.Uint64(l[0:]), Check: binary.BigEndian.Uint64(l[8:]) ^ salt}
	payload := binary.BigEndian.Uint64(l[16:])
	priority := uint8(payload >> tt.PayloadBits)
	if own, ownPriority, ok := table.Probe(key); ok && payload&unsettledFlag != 0 && (own&unsettledFlag == 0 || ownPriority > priority) {
		return
	}
	table.Save(key, payload, priority)
}
