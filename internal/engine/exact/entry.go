package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// A position has up to two table entries for each attacker, in one bucket. Each holds
//
//	a value  | 0 | move 8 | upper 8 | lower 8 |
//	numbers  | 1 | plies 7 | delta 17 | phi 17 |
//
// The first has the value, or numbers for a win of any length while that is unsettled.
// The second has numbers for a win within so many plies.
const (
	unsettledFlag = 1 << 41
	limitedSalt   = 0x6a09e667f3bcc909
)

// Revision must change with the keys or the meaning of entries or lessons, and with any
// correction of a proof rule: bookmarks and shared entries of another revision are not read.
const Revision = 3

func limitedKey(key game.Key) game.Key { return key.Xor(game.Key{Check: limitedSalt}) }

func packValue(v proved.Value) uint64 {
	return uint64(uint8(v.Lower)) | uint64(uint8(v.Upper))<<8 | uint64(v.Move)<<16
}

func unpackValue(payload uint64) proved.Value {
	return proved.Bounds{Lower: proved.Score(payload), Upper: proved.Score(payload >> 8)}.With(game.Move(payload >> 16))
}

// A number keeps its exponent and the top 9 bits of its fraction.
func packNumbers(phi, delta float32, plies int) uint64 {
	return unsettledFlag | uint64(math.Float32bits(phi)>>14) | uint64(math.Float32bits(delta)>>14)<<17 | uint64(plies)<<34
}

func unpackNumbers(payload uint64) (phi, delta float32) {
	const mask = 1<<17 - 1
	return math.Float32frombits(uint32(payload&mask) << 14), math.Float32frombits(uint32(payload>>17&mask) << 14)
}

func pliesOf(payload uint64) int { return int(payload >> 34 & 127) }

// PriorityOf is about 4·log₂ of a count of nodes, which is at least 1.
func PriorityOf(nodes float32) uint8 { return uint8(math.Float32bits(nodes)>>21 - 127<<2) }

// nodesOf returns the middle of the counts that have the priority.
func nodesOf(priority uint8) float32 {
	return math.Float32frombits((uint32(priority)+127<<2)<<21 | 1<<20)
}
