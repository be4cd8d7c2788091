// Package memory hands out large zeroed blocks that the garbage collector does
// not see, and that take up real memory only where they are touched.
package memory

import "unsafe"

// hugePage is the alignment that lets the system back a block with huge pages.
const hugePage = 2 << 20

// Block is an array of T outside the Go heap. T must hold no pointers.
type Block[T any] struct {
	Items   []T
	mapping []byte
}

// Map reserves room for count items.
func Map[T any](count int) (Block[T], error) {
	var item *T // A variable of a large T would itself be put on the heap.
	mapping, err := reserve(count*int(unsafe.Sizeof(*item)) + hugePage)
	if err != nil {
		return Block[T]{}, err
	}
	skip := -uintptr(unsafe.Pointer(&mapping[0])) % hugePage
	preferHugePages(mapping[skip:])
	return Block[T]{Items: unsafe.Slice((*T)(unsafe.Pointer(&mapping[skip])), count), mapping: mapping}, nil
}

// Release gives the memory back. Items must not be used afterwards.
func (b *Block[T]) Release() {
	if b.mapping != nil {
		release(b.mapping)
	}
	*b = Block[T]{}
}

// Bytes returns the memory of some items, which must hold no pointers.
func Bytes[T any](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(items[0])))
}
