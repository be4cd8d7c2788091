// Package tt is the transposition table: a fixed amount of memory that all
// threads share without locks.
package tt

import (
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// An entry is two words, each read and written whole:
//
//	data   | split 10 | generation 4 | priority 8 | payload 42 |
//	check  | Key.Check xor data                                |
//
// Key.Slot alone chooses the bucket, so a hit checks 64 further bits. The words
// of two different writes fail that check as any foreign key does.
type entry struct {
	check, data atomic.Uint64
}

// A bucket fills one cache line.
type bucket [4]entry

// PayloadBits is the number of low bits of a payload that the table keeps.
const PayloadBits = 42

const (
	generationShift = PayloadBits + 8
	generations     = 16
	splitShift      = generationShift + 4
	splitBits       = 64 - splitShift

	bucketBytes = int64(unsafe.Sizeof(bucket{}))
	// agePenalty is the priority that an entry loses with each generation.
	agePenalty = 8
)

// Table maps keys to payloads, and forgets the least valuable when it is full.
// It starts small enough to sit in the processor's cache and doubles on request.
// All methods but Clear and Close are safe for concurrent use.
type Table struct {
	block memory.Block[bucket]
	// The part in use is splitMask+1 segments of segmentSize buckets.
	segmentSize uint64
	splitMask   atomic.Uint64
	generation  atomic.Uint64
	growing     sync.Mutex
	size        int64
}

// New returns a table that takes at most size bytes. It is made smaller if that
// would leave the process too little memory or address space: see Size.
func New(size int64) (*Table, error) {
	const smallestSegment = 512 << 10 / bucketBytes
	size, err := memory.Fit(size, memory.Total())
	if err != nil {
		return nil, err
	}
	segmentSize, segments := max(size/bucketBytes, 1), int64(1)
	for segments < 1<<splitBits && segmentSize >= 2*smallestSegment {
		segmentSize, segments = segmentSize/2, segments*2
	}
	for ; ; segments, size = segments/2, size/2 {
		block, err := memory.Map[bucket](int(segmentSize * segments))
		if err == nil {
			return &Table{block: block, segmentSize: uint64(segmentSize), size: size}, nil
		}
		if segments == 1 {
			return nil, fmt.Errorf("no memory for the table: %w", err)
		}
	}
}

// Size returns the bytes that the table may grow to: what New was given, if that fitted.
func (t *Table) Size() int64 { return t.size }

// Close frees the table's memory.
func (t *Table) Close() { t.block.Release() }

func (t *Table) bucket(key game.Key) *bucket {
	offset, _ := bits.Mul64(key.Slot, t.segmentSize)
	return &t.block.Items[(key.Slot&t.splitMask.Load())*t.segmentSize+offset]
}

// Prefetch starts loading the key's bucket into the cache.
func (t *Table) Prefetch(key game.Key) { memory.Prefetch(unsafe.Pointer(t.bucket(key))) }

// Probe returns what was saved under the key.
func (t *Table) Probe(key game.Key) (payload uint64, priority uint8, ok bool) {
	// Most probes miss, and this takes half the instructions of a loop over the entries.
	b := t.bucket(key)
	data := b[0].data.Load()
	if b[0].check.Load()^data != key.Check {
		if data = b[1].data.Load(); b[1].check.Load()^data != key.Check {
			if data = b[2].data.Load(); b[2].check.Load()^data != key.Check {
				if data = b[3].data.Load(); b[3].check.Load()^data != key.Check {
					return 0, 0, false
				}
			}
		}
	}
	return data & (1<<PayloadBits - 1), uint8(data >> PayloadBits), true
}

// Save replaces the key's entry, or else the one in its bucket with the lowest
// priority. Priority should be about 4·log₂ of the nodes that the entry saves.
func (t *Table) Save(key game.Key, payload uint64, priority uint8) {
	b, generation := t.bucket(key), t.generation.Load()%generations
	lowest := int64(1 << 30)
	for i := range b {
		data := b[i].data.Load()
		if data == 0 || b[i].check.Load()^data == key.Check {
			lowest = int64(i)
			break
		}
		age := (generation - data>>generationShift) % generations
		lowest = min(lowest, (int64(uint8(data>>PayloadBits))-int64(age)*agePenalty)<<2|int64(i))
	}
	b[lowest&3].write(key.Check, key.Slot<<splitShift|generation<<generationShift|uint64(priority)<<PayloadBits|payload&(1<<PayloadBits-1))
}

// write needs each word to arrive whole, but in no order. A plain store of a machine word
// does that, where an atomic one would wait for the cache line and for all earlier stores.
func (e *entry) write(check, data uint64) {
	if bits.UintSize == 64 {
		words := (*[2]uint64)(unsafe.Pointer(e))
		words[0], words[1] = check^data, data
		return
	}
	e.data.Store(data)
	e.check.Store(check ^ data)
}

// Age makes everything saved so far easier to replace than what comes next.
func (t *Table) Age() { t.generation.Add(1) }

// Clear forgets everything. The part in use keeps its size.
func (t *Table) Clear() { clear(t.block.Items[:t.bucketsInUse()]) }
