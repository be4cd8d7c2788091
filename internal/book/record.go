package book

import (
	"encoding/binary"
	"math"

	"github.com/cespare/xxhash/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// record is an entry as a file holds it: a key, four fields of one byte, and the values.
type record string

const (
	keySize = 6

	depthAt    = keySize
	ownNodesAt = keySize + 1
	nodesAt    = keySize + 2
	countAt    = keySize + 3
	valuesAt   = keySize + 4
)

// keyOf does not use Position.Key, which may change between releases.
func keyOf(canonical *game.Position) string {
	form, _ := canonical.AppendBinary(make([]byte, 0, game.BinarySize))
	return string(binary.BigEndian.AppendUint64(nil, xxhash.Sum64(form))[:keySize])
}

func newRecord(canonical *game.Position, e *Entry) record {
	data := append([]byte(keyOf(canonical)), byte(e.Depth), packNodes(e.OwnNodes), packNodes(e.Nodes), byte(len(e.Values)))
	for _, v := range e.Values {
		data = binary.BigEndian.AppendUint16(data, uint16(v))
	}
	return record(data)
}

func firstRecord(data string) (r record, whole bool) {
	if len(data) < valuesAt {
		return "", false
	}
	size := valuesAt + 2*int(data[countAt])
	return record(data[:min(size, len(data))]), size <= len(data)
}

func (r record) key() string { return string(r[:keySize]) }

func (r record) entry() Entry {
	e := Entry{Depth: int(r[depthAt]), OwnNodes: unpackNodes(r[ownNodesAt]), Nodes: unpackNodes(r[nodesAt]), Values: make([]Value, r[countAt])}
	for i := range e.Values {
		e.Values[i] = Value(r[valuesAt+2*i])<<8 | Value(r[valuesAt+2*i+1])
	}
	return e
}

// A count of nodes is kept as its logarithm, in steps of 12%.
const stepsPerDoubling = 6

func packNodes(nodes uint64) byte {
	return byte(min(math.Round(stepsPerDoubling*math.Log2(float64(max(nodes, 1)))), math.MaxUint8))
}

// unpackNodes keeps two digits, which is all that a step can tell.
func unpackNodes(packed byte) uint64 {
	nodes := math.Exp2(float64(packed) / stepsPerDoubling)
	unit := math.Pow10(max(int(math.Log10(nodes))-1, 0))
	return uint64(math.Round(nodes/unit) * unit)
}
