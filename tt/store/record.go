package store

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/cespare/xxhash/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// formatVersion is written in the directory's marker, in exports and in every key.
const formatVersion = 1

// A record is one entry, framed alike in journals, tables and exports:
//
//	magic (2) | length of key and value (2) | key | value | xxhash of all before (8)
//
// It carries its own key, so it can be found again in a file whose index is lost.
// A key is the format version, a kind, the canonical position with its rules,
// and for an estimate the evaluator.
type record []byte

const (
	recordMagic  = "\xb5\x7e"
	headerSize   = len(recordMagic) + 2
	checksumSize = 8
	// maxRecordSize leaves room for an estimate of 81 moves with lines of 81.
	maxRecordSize = 8 << 10

	proofKind    = 'p'
	estimateKind = 'e'

	proofKeySize    = 2 + game.BinarySize
	estimateKeySize = proofKeySize + 8
)

func newRecord(key, value []byte) record {
	r := make(record, 0, headerSize+len(key)+len(value)+checksumSize)
	r = append(r, recordMagic...)
	r = binary.BigEndian.AppendUint16(r, uint16(len(key)+len(value)))
	r = append(append(r, key...), value...)
	return binary.BigEndian.AppendUint64(r, xxhash.Sum64(r))
}

// sealed reports whether the bytes are one whole record with the right checksum.
func (r record) sealed() bool {
	end := len(r) - checksumSize
	return end >= headerSize+proofKeySize &&
		binary.BigEndian.Uint64(r[end:]) == xxhash.Sum64(r[:end]) &&
		end >= headerSize+r.keySize()
}

func (r record) version() int { return int(r[headerSize]) }
func (r record) kind() byte   { return r[headerSize+1] }
func (r record) key() []byte  { return r[headerSize:][:r.keySize()] }

func (r record) positionBytes() []byte { return r.key()[2:proofKeySize] }

func (r record) value() []byte { return r[headerSize+r.keySize() : len(r)-checksumSize] }

func (r record) keySize() int {
	if r.kind() == estimateKind {
		return estimateKeySize
	}
	return proofKeySize
}

// nodes returns the work behind the entry, with which every value begins.
func (r record) nodes() uint64 {
	nodes, _ := binary.Uvarint(r.value())
	return nodes
}

func compareRecords(a, b record) int { return bytes.Compare(a.key(), b.key()) }

// scanner finds the intact records in a stream, whatever lies between them.
type scanner struct {
	in *bufio.Reader
	// offset counts the bytes consumed, and skipped those that were in no record.
	offset, skipped int64
}

func newScanner(in io.Reader) *scanner {
	return &scanner{in: bufio.NewReaderSize(in, 4*maxRecordSize)}
}

// next returns the next intact record, or nil at the end.
func (s *scanner) next() (record, error) {
	for {
		r, err := s.peek()
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if r != nil {
			r = bytes.Clone(r)
			s.discard(len(r))
			return r, nil
		}
		if s.in.Buffered() == 0 {
			return nil, nil
		}
		s.discard(1)
		s.skipped++
	}
}

// peek returns the record that starts at the next byte, if one does.
func (s *scanner) peek() (record, error) {
	header, err := s.in.Peek(headerSize)
	if err != nil || string(header[:len(recordMagic)]) != recordMagic {
		return nil, err
	}
	size := headerSize + int(binary.BigEndian.Uint16(header[len(recordMagic):])) + checksumSize
	if size > maxRecordSize {
		return nil, nil
	}
	r, err := s.in.Peek(size)
	if err != nil || !record(r).sealed() {
		return nil, err
	}
	return r, nil
}

// discard consumes bytes that have been peeked at, which cannot fail.
func (s *scanner) discard(n int) {
	_, _ = s.in.Discard(n)
	s.offset += int64(n)
}
