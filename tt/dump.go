package tt

import (
	"encoding/binary"
	"io"
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// A dump is a series of blocks, each some entries and then their checksum:
//
//	Key.Check 64 | split 10, generation 4, priority 8, payload 42 | top of Key.Slot 32
const (
	dumpedBytes  = 20
	blockEntries = 1024
	blockBytes   = blockEntries * dumpedBytes
	checksumSize = 8
)

// Dump writes about so many bytes: the entries of the highest priorities, and none
// below the least. The stamp names what keys and payloads mean. Other threads may carry on.
func (t *Table) Dump(w io.Writer, stamp uint64, size int64, least uint8) error {
	used, left := t.block.Items[:t.bucketsInUse()], size/dumpedBytes
	least = max(least, priorityForShare(used, left), 1)
	block := make([]byte, 0, blockBytes+checksumSize)
	flush := func() error {
		_, err := w.Write(binary.BigEndian.AppendUint64(block, xxhash.Sum64(block)^stamp))
		block = block[:0]
		return err
	}
	for i := 0; i < len(used) && left > 0; i++ {
		for j := range used[i] {
			data := used[i][j].data.Load()
			if uint8(data>>PayloadBits) < least {
				continue
			}
			left--
			block = binary.BigEndian.AppendUint64(block, used[i][j].check.Load()^data)
			block = binary.BigEndian.AppendUint64(block, data)
			if block = binary.BigEndian.AppendUint32(block, t.topOfSlot(uint64(i))); len(block) < blockBytes {
				continue
			}
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}

// priorityForShare returns the lowest priority that at most about so many entries
// reach. Keys are spread evenly, so the first buckets tell.
func priorityForShare(buckets []bucket, entries int64) uint8 {
	sample := buckets[:min(len(buckets), 1<<14)]
	var counts [256]int64
	for i := range sample {
		for j := range sample[i] {
			counts[uint8(sample[i][j].data.Load()>>PayloadBits)]++
		}
	}
	room := entries * int64(len(sample)) / int64(len(buckets))
	for priority := 254; priority > 0; priority-- {
		if room -= counts[priority]; room < 0 {
			return uint8(priority + 1)
		}
	}
	return 0
}

// topOfSlot returns bits that lead back to the middle of a bucket's place in its segment.
func (t *Table) topOfSlot(bucket uint64) uint32 {
	slot, _ := bits.Div64(bucket%t.segmentSize, 1<<63, t.segmentSize)
	return uint32(slot >> 32)
}

// Load takes in a dump, up to its first block that is damaged or has another stamp,
// and returns the number of entries. All can be found again in a table of the dumped
// one's size, and in any other only some.
func (t *Table) Load(r io.Reader, stamp uint64) (entries int) {
	block := make([]byte, blockBytes+checksumSize)
	for {
		size, _ := io.ReadFull(r, block) // The checksum judges a short block.
		if size -= checksumSize; size < 0 || xxhash.Sum64(block[:size])^stamp != binary.BigEndian.Uint64(block[size:]) {
			return entries
		}
		entries += size / dumpedBytes
		for rest := block[:size]; len(rest) >= dumpedBytes; rest = rest[dumpedBytes:] {
			data := binary.BigEndian.Uint64(rest[8:])
			slot := uint64(binary.BigEndian.Uint32(rest[16:]))<<32 | data>>splitShift
			t.Save(game.Key{Slot: slot, Check: binary.BigEndian.Uint64(rest)}, data, uint8(data>>PayloadBits))
		}
	}
}
