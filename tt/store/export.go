package store

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/cespare/xxhash/v2"
)

// An export is a line that names the format, the records in order of their keys,
// and a trailer: the word, the number of records, and an xxhash of all before the word.
const (
	exportPrefix = "uttt-analyze export "
	trailerWord  = "end\n"
)

// ErrNotExport is the cause when a file does not begin as an export does.
var ErrNotExport = errors.New("it is not an export of a store")

func trailer(count int, sum *xxhash.Digest) []byte {
	data := binary.BigEndian.AppendUint64([]byte(trailerWord), uint64(count))
	return binary.BigEndian.AppendUint64(data, sum.Sum64())
}

// Export writes every usable entry, and warns of damage. Stores that hold the
// same entries give the same bytes.
func (s *Store) Export(ctx context.Context, to io.Writer) (Stats, error) {
	buffered, sum := bufio.NewWriter(to), xxhash.New()
	summed := io.MultiWriter(buffered, sum)
	_, _ = io.WriteString(summed, versionLine(exportPrefix)) // The buffer keeps any error for Flush.
	stats, err := s.walk(ctx, s.warnOfDamage, func(r record) error {
		_, err := summed.Write(r)
		return err
	})
	if err != nil {
		return stats, err
	}
	_, _ = buffered.Write(trailer(stats.Entries(), sum))
	return stats, buffered.Flush()
}

// FromExport returns the source that reads what Export wrote. It only peeks at
// the first line, so after ErrNotExport the reader can be tried as something
// else. The rest is read, and checked, by Import.
func FromExport(name string, in *bufio.Reader) (Source, error) {
	header := versionLine(exportPrefix)
	start, err := in.Peek(len(header) + 8)
	if err != nil && !errors.Is(err, io.EOF) {
		return Source{}, fmt.Errorf("%s: %w", name, cause(err))
	}
	if _, err := checkVersionLine(string(start), exportPrefix); err != nil {
		return Source{}, fmt.Errorf("%s: %w", name, err)
	}
	if !bytes.HasPrefix(start, []byte(header)) {
		return Source{}, fmt.Errorf("%s: %w", name, ErrNotExport)
	}
	reader := exportReader{in: newScanner(in), sum: xxhash.New()}
	_, _ = reader.sum.WriteString(header)
	reader.in.discard(len(header))
	return Source{name: name, records: reader.next}, nil
}

// exportReader, unlike a scanner by itself, accepts no byte out of place.
type exportReader struct {
	in    *scanner
	sum   *xxhash.Digest
	count int
	last  record
}

func (e *exportReader) next() (record, error) {
	r, err := e.in.peek()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, cause(err)
	}
	if r == nil {
		return nil, e.checkTrailer()
	}
	r = bytes.Clone(r)
	if err := r.validate(); err != nil {
		return nil, e.damaged(err.Error())
	}
	if e.last != nil && compareRecords(e.last, r) >= 0 {
		return nil, e.damaged("the entry is out of order")
	}
	_, _ = e.sum.Write(r)
	e.in.discard(len(r))
	e.count, e.last = e.count+1, r
	return r, nil
}

func (e *exportReader) checkTrailer() error {
	want := trailer(e.count, e.sum)
	rest, err := e.in.in.Peek(len(want) + 1)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return cause(err)
	case bytes.Equal(rest, want):
		return nil
	case bytes.HasPrefix(rest, want):
		return e.damaged("something follows the end of the export")
	}
	return e.damaged("a checksum fails, or the file is cut short")
}

func (e *exportReader) damaged(reason string) error {
	return fmt.Errorf("damaged at byte %d, after %d good entries: %s", e.in.offset, e.count, reason)
}
