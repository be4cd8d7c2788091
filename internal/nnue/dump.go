package nnue

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// A copy's dump is a count, so many names, and then the rows of each, all in the machine's byte order.
type rowName struct {
	place   uint16
	pattern Pattern
}

// rowsOf returns a pattern's row, and for a board the one for while it is forced too.
func (c *Copy) rowsOf(name rowName) []Row {
	at := c.row(int(name.place), name.pattern)
	if name.place < 9 {
		return c.baked[at : WhileForced(at)+1]
	}
	return c.baked[at : at+1]
}

// DumpBytes is about the size of its dump.
func (c *Copy) DumpBytes() int64 { return int64(c.unused) * int64(rowBytes) }

// Dump writes what the copy has learnt. No other thread may be using it.
func (c *Copy) Dump(w io.Writer) error {
	var names []rowName
	for place := range uint16(Places) {
		for pattern := range Pattern(Patterns) {
			if c.index[place][pattern].Load() != unbaked && (place >= 9 || firstAlike(pattern) == pattern) {
				names = append(names, rowName{place, pattern})
			}
		}
	}
	_, err := w.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(names))), memory.Bytes(names)...))
	for i := 0; i < len(names) && err == nil; i++ {
		_, err = w.Write(memory.Bytes(c.rowsOf(names[i])))
	}
	return err
}

// Load takes in the dump of a copy of the same teacher. No other thread may be using it.
func (c *Copy) Load(r io.Reader) error {
	var count uint32
	if err := binary.Read(r, binary.NativeEndian, &count); err != nil {
		return err
	}
	names := make([]rowName, min(count, Places*Patterns))
	_, err := io.ReadFull(r, memory.Bytes(names))
	for i := 0; i < len(names) && err == nil; i++ {
		if names[i].place >= Places || names[i].pattern >= Patterns {
			return fmt.Errorf("there is no pattern %d at place %d", names[i].pattern, names[i].place)
		}
		_, err = io.ReadFull(r, memory.Bytes(c.rowsOf(names[i])))
	}
	return err
}
