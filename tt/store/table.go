package store

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"unsafe"

	"github.com/dgraph-io/badger/v4/fb"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/badger/v4/y"
	"github.com/dgraph-io/ristretto/v2/z"

	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

var errCorrupt = errors.New("part of it fails its checksum or is cut short")

// tableFile is one of Badger's sorted tables, mapped for reading. Tables are read
// directly because badger.Open shuts other processes out, and meets damage in
// goroutines of its own, where a panic ends the program.
type tableFile struct {
	name string // within the store's directory
	data []byte
	// first is the key of the first intact record, or nil if there is none.
	first []byte
	// index loads on first use, so that opening a large store stays quick. If it
	// is damaged, the records can still be scanned.
	index func() (*table.Table, error)
	// filter is the Bloom filter in the index, once that has loaded.
	filter y.Filter
}

func openTable(dir, name string) (*tableFile, error) {
	file, err := openFile(filepath.Join(dir, name), os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	t := &tableFile{name: name}
	t.index = sync.OnceValues(t.loadIndex)
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return t, err
	}
	if t.data, err = z.Mmap(file, false, info.Size()); err != nil {
		return nil, err
	}
	if r, _ := t.scan().next(); r != nil {
		t.first = r.key()
	}
	return t, nil
}

func (t *tableFile) loadIndex() (index *table.Table, err error) {
	err = guard(func() (err error) {
		index, err = table.OpenInMemoryTable(t.data, 0, &table.Options{ChkMode: options.OnBlockRead})
		if err == nil {
			t.filter = fb.GetRootAsTableIndex(t.data[indexEnd(t.data)-index.IndexSize():], 0).BloomFilterBytes()
		}
		return err
	})
	return index, err
}

// indexEnd steps back over a table's footer: the index's size, its checksum, and the size of that.
func indexEnd(data []byte) int { return len(data) - 4 - int(y.BytesToU32(data[len(data)-4:])) - 4 }

// prefetchFilter asks for the first bits that y.Filter tests, which settle most misses.
func (t *tableFile) prefetchFilter(hash uint32) {
	if _, err := t.index(); err != nil || len(t.filter) < 2 {
		return
	}
	size, step := uint32(8*(len(t.filter)-1)), bits.RotateLeft32(hash, 15)
	for i := range uint32(3) {
		memory.Prefetch(unsafe.Pointer(&t.filter[(hash+i*step)%size/8]))
	}
}

func (t *tableFile) close() {
	if t.data != nil {
		_ = z.Munmap(t.data)
	}
}

// guard turns into errCorrupt whatever reading a damaged table brings: an error,
// a panic, or a fault in a file that was cut short while mapped.
func guard(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil || err != nil {
			err = errCorrupt
		}
	}()
	return read()
}

// find returns the key's record, or nil. The hash is y.Hash of the key.
func (t *tableFile) find(key []byte, hash uint32) (found record, err error) {
	index, err := t.index()
	if err != nil {
		return nil, err
	}
	err = guard(func() error {
		if len(t.filter) > 0 && !t.filter.MayContain(hash) || bytes.Compare(key, y.ParseKey(index.Biggest())) > 0 {
			return nil
		}
		entry := index.NewIterator(table.NOCACHE)
		defer func() { _ = entry.Close() }()
		// The table has a key no smaller, so only damage makes the seek fail.
		if entry.Seek(y.KeyWithTs(key, math.MaxUint64)); !entry.Valid() {
			return errCorrupt
		}
		if !bytes.Equal(y.ParseKey(entry.Key()), key) {
			return nil
		}
		r := record(bytes.Clone(entry.Value().Value))
		if !r.sealed() || !bytes.Equal(r.key(), key) {
			return errCorrupt
		}
		found = r
		return nil
	})
	return found, err
}

// scan reads the table's records in order of keys, without relying on its index.
func (t *tableFile) scan() *scanner { return newScanner(&mappedReader{t.data}) }

// mappedReader reads a mapping up to the first page that cannot be read.
type mappedReader struct{ rest []byte }

func (m *mappedReader) Read(buffer []byte) (n int, err error) {
	page := m.rest[:min(len(m.rest), os.Getpagesize())]
	if guard(func() error { n = copy(buffer, page); return nil }) != nil || len(page) == 0 {
		return 0, io.EOF
	}
	m.rest = m.rest[n:]
	return n, nil
}
