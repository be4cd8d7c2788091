package exact

import (
	"encoding/binary"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// SharedEntry is a table entry on its way to another table: Key.Slot, Key.Check, and
// the priority above the payload.
type SharedEntry [3 * 8]byte

// put saves what a search found of a node.
func (pr *Prover) put(key game.Key, payload uint64, work float32) {
	priority := PriorityOf(work)
	pr.table.Save(key, payload, priority)
	if pr.Share != nil && work >= pr.ShareFrom {
		var entry SharedEntry
		binary.BigEndian.PutUint64(entry[0:], key.Slot)
		binary.BigEndian.PutUint64(entry[8:], key.Check^pr.Salt)
		binary.BigEndian.PutUint64(entry[16:], uint64(priority)<<tt.PayloadBits|payload)
		pr.Share(entry)
	}
}

// SaveTo puts the entry into a table, unless that knows better.
func (e *SharedEntry) SaveTo(table *tt.Table, salt uint64) {
	key := game.Key{Slot: binary.BigEndian.Uint64(e[0:]), Check: binary.BigEndian.Uint64(e[8:]) ^ salt}
	payload := binary.BigEndian.Uint64(e[16:])
	priority := uint8(payload >> tt.PayloadBits)
	if own, ownPriority, ok := table.Probe(key); ok && payload&unsettledFlag != 0 && (own&unsettledFlag == 0 || ownPriority > priority) {
		return
	}
	table.Save(key, payload, priority)
}
