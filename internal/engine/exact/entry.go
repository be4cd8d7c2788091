package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// A position has up to two table entries for each attacker, in one bucket:
//
//	progress  | 1 | delta 20 | phi 20 |      while the win is unsettled, or a value
//	length    | 0 | move 8 | upper 8 | lower 8 |
//
// The proof-number search reads and writes only the first.
const (
	unsettledFlag = 1 << 40
	lengthSalt    = 0x6a09e667f3bcc909
)

// Revision must change with the keys or the meaning of entries, and with any
// correction of a proof rule: bookmarks and shared entries of another revision are not read.
const Revision = 2

var attackerSalts = [2]game.Key{
	{Slot: 0xbb67ae8584caa73b, Check: 0xa54ff53a5f1d36f1},
	{Slot: 0x510e527fade682d1, Check: 0x9b05688c2b3e6c1f},
}

func lengthKey(key game.Key) game.Key { return game.Key{Slot: key.Slot, Check: key.Check ^ lengthSalt} }

func packValue(v proved.Value) uint64 {
	return uint64(uint8(v.Lower)) | uint64(uint8(v.Upper))<<8 | uint64(v.Move)<<16
}

func unpackValue(payload uint64) proved.Value {
	return proved.Bounds{Lower: proved.Score(payload), Upper: proved.Score(payload >> 8)}.With(game.Move(payload >> 16))
}

// A number keeps its exponent and the top 12 bits of its fraction.
func packNumbers(phi, delta float32) uint64 {
	return unsettledFlag | uint64(math.Float32bits(phi)>>11) | uint64(math.Float32bits(delta)>>11)<<20
}

func unpackNumbers(payload uint64) (phi, delta float32) {
	const mask = 1<<20 - 1
	return math.Float32frombits(uint32(payload&mask) << 11), math.Float32frombits(uint32(payload>>20&mask) << 11)
}

// PriorityOf is about 4·log₂ of a count of nodes, which is at least 1.
func PriorityOf(nodes float32) uint8 { return uint8(math.Float32bits(nodes)>>21 - 127<<2) }

// nodesOf returns the middle of the counts that have the priority.
func nodesOf(priority uint8) float32 {
	return math.Float32frombits((uint32(priority)+127<<2)<<21 | 1<<20)
}
