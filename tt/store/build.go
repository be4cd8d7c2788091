package store

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/pb"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/badger/v4/y"
	"google.golang.org/protobuf/proto"
)

const (
	tableSize = 8 << 20
	// manifestHeader begins a manifest of Badger's format 8.
	manifestHeader = "Bdgr\x00\x00\x00\x08"
	bottomLevel    = 6
)

// tableOptions has a tight filter, as most probes miss, and must miss in every
// segment. Its TableSize only says how much memory a builder starts with.
var tableOptions = table.Options{BlockSize: 4 << 10, BloomFalsePositive: 1e-4, TableSize: journalLimit}

// tableBytes is a little more than the room that a record takes in a table.
func tableBytes(r record) int64 { return int64(len(r) + r.keySize() + 24) }

// buildSegment adds the records to the store as a new segment: all of them, or none.
func buildSegment(ctx context.Context, dir string, records cursor) error {
	d := newDraft(dir)
	defer d.discard()
	if err := d.fill(ctx, records); err != nil {
		return err
	}
	return d.publish()
}

// A draft is a segment that is not yet part of the store. Badger lays out its tables
// in memory, and plain writes put them on disk: Badger's own writers meet a full
// disk with a fatal signal, or a panic in a goroutine of theirs.
type draft struct {
	dir      string
	manifest pb.ManifestChangeSet
	// builder holds the table under way, if any, and added counts its bytes.
	builder *table.Builder
	added   int64
}

func newDraft(dir string) *draft { return &draft{dir: filepath.Join(dir, uniqueName(scratchPrefix))} }

func (d *draft) fill(ctx context.Context, records cursor) error {
	if err := os.Mkdir(d.dir, 0o777); err != nil {
		return err
	}
	if err := records.each(ctx, d.add); err != nil {
		return err
	}
	if err := d.writeTable(); err != nil {
		return err
	}
	return d.writeManifest()
}

func (d *draft) add(r record) error {
	if d.added > tableSize {
		if err := d.writeTable(); err != nil {
			return err
		}
	}
	if d.builder == nil {
		d.builder = table.NewTableBuilder(tableOptions)
	}
	d.builder.Add(y.KeyWithTs(r.key(), 1), y.ValueStruct{Value: r}, 0)
	d.added += tableBytes(r)
	return nil
}

func (d *draft) writeTable() error {
	if d.builder == nil {
		return nil
	}
	data := d.builder.Finish()
	d.builder.Close()
	d.builder, d.added = nil, 0
	id := uint64(len(d.manifest.Changes) + 1)
	d.manifest.Changes = append(d.manifest.Changes, &pb.ManifestChange{Id: id, Op: pb.ManifestChange_CREATE, Level: bottomLevel})
	return writeFile(table.NewFilename(id, d.dir), data)
}

func (d *draft) writeManifest() error {
	changes, err := proto.Marshal(&d.manifest)
	if err != nil {
		return err
	}
	data := binary.BigEndian.AppendUint32([]byte(manifestHeader), uint32(len(changes)))
	data = binary.BigEndian.AppendUint32(data, crc32.Checksum(changes, y.CastagnoliCrcTable))
	return writeFile(filepath.Join(d.dir, badger.ManifestFilename), append(data, changes...))
}

// publish makes a filled draft a segment, unless it is empty.
func (d *draft) publish() error {
	if len(d.manifest.Changes) == 0 {
		return nil
	}
	store := filepath.Dir(d.dir)
	syncDir(d.dir)
	defer syncDir(store)
	return renameFile(d.dir, filepath.Join(store, uniqueName(segmentPrefix)))
}

// discard removes a draft that was not published.
func (d *draft) discard() {
	if d.builder != nil {
		d.builder.Close()
	}
	_ = files.remove(d.dir)
}
