package book

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// The format is in docs/book.md.
const (
	magic        = "uttt-book "
	firstLine    = magic + "1\n"
	checksumSize = 8

	// MaxPositions is the most that a book may be grown to.
	MaxPositions = 1_000_000
	maxFileBytes = 256 << 20
)

var (
	errNoBook  = errors.New("it is not a book: \"book build\" writes one")
	errDamaged = errors.New("the book is damaged or cut short")
)

// Book holds an estimate of every move in a set of positions. Its records are decoded one at a time.
type Book struct {
	root game.Position
	// records is in the order of their keys.
	records []record
}

// Root returns the position that the book was grown from.
func (b *Book) Root() game.Position { return b.root }

// Len returns the number of positions.
func (b *Book) Len() int { return len(b.records) }

// Entry looks up a position in its canonical form.
func (b *Book) Entry(canonical game.Position) (Entry, bool) {
	i, found := slices.BinarySearchFunc(b.records, keyOf(&canonical), func(r record, key string) int { return strings.Compare(r.key(), key) })
	if !found {
		return Entry{}, false
	}
	entry := b.records[i].entry()
	return entry, len(entry.Values) > 0 && len(entry.Values) == len(DistinctMoves(canonical))
}

// Open reads a book's file.
func Open(path string) (*Book, error) {
	b, err := readFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return b, nil
}

func readFile(path string) (*Book, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := bufio.NewReader(io.LimitReader(file, maxFileBytes))
	if start, err := reader.Peek(len(magic)); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if string(start) != magic {
		return nil, errNoBook
	}
	var data strings.Builder
	if _, err := reader.WriteTo(&data); err != nil {
		return nil, err
	}
	return Parse(data.String())
}

// Parse checks the contents of a book's file, and finds where its records start.
func Parse(data string) (*Book, error) {
	rest, isBook := strings.CutPrefix(data, magic)
	version, rest, _ := strings.Cut(rest, "\n")
	switch {
	case !isBook:
		return nil, errNoBook
	case version == "1\r":
		return nil, errors.New("the book's line ends were changed, as by a transfer in text mode")
	case version != "1" && version != "" && strings.Trim(version, "0123456789") == "":
		return nil, fmt.Errorf("the book has format %.9s, and this program reads only format 1", version)
	case version != "1" || len(rest) < game.BinarySize+checksumSize:
		return nil, errDamaged
	}
	b, checked := new(Book), data[:len(data)-checksumSize]
	if binary.BigEndian.Uint64([]byte(data[len(checked):])) != xxhash.Sum64String(checked) || b.root.UnmarshalBinary([]byte(rest[:game.BinarySize])) != nil {
		return nil, errDamaged
	}
	const usualRecordSize = 24
	b.records = make([]record, 0, len(rest)/usualRecordSize)
	for rest = checked[len(firstLine)+game.BinarySize:]; rest != ""; {
		r, whole := firstRecord(rest)
		if !whole || len(b.records) > 0 && b.records[len(b.records)-1].key() > r.key() {
			return nil, errDamaged
		}
		b.records, rest = append(b.records, r), rest[len(r):]
	}
	return b, nil
}

// Write writes a book's file. The entries are by canonical position.
func Write(w io.Writer, root game.Position, entries map[game.Position]*Entry) error {
	records := make([]record, 0, len(entries))
	for p, entry := range entries {
		records = append(records, newRecord(&p, entry))
	}
	slices.Sort(records)
	data, _ := root.AppendBinary([]byte(firstLine))
	for _, r := range records {
		data = append(data, r...)
	}
	_, err := w.Write(binary.BigEndian.AppendUint64(data, xxhash.Sum64(data)))
	return err
}
