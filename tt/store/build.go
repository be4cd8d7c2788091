package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
	"github.com/dgraph-io/badger/v4/pb"
	"github.com/dgraph-io/badger/v4/table"
	"github.com/dgraph-io/ristretto/v2/z"
)

const (
	tableSize = 8 << 20
	// batchSize is how much goes to Badger at once.
	batchSize = 256 << 10
	// workingRoom covers the files that Badger keeps only while it is open.
	workingRoom = 3 << 20
)

// tableBytes is a little more than the room that a record takes in a table.
func tableBytes(r record) int64 { return int64(len(r) + r.keySize() + 24) }

func badgerOptions(dir string) badger.Options {
	chosen := badger.DefaultOptions(dir).
		WithLogger(nil).WithMetricsEnabled(false).WithDetectConflicts(false).
		WithCompression(options.None).WithBlockCacheSize(0).WithNumCompactors(0).
		WithMemTableSize(1 << 20).WithValueLogFileSize(1 << 20).
		WithValueThreshold(2 * maxRecordSize). // Every value stays in its table.
		WithBaseTableSize(tableSize)
	chosen.TableSizeMultiplier = 1
	return chosen
}

// buildSegment adds the records to the store as a new segment: all of them, or none.
func buildSegment(ctx context.Context, dir string, records cursor) error {
	b := builder{dir: filepath.Join(dir, uniqueName(scratchPrefix)), batch: z.NewBuffer(2*batchSize, "segment")}
	defer func() {
		_ = b.batch.Release()
		_ = os.RemoveAll(b.dir)
	}()
	if err := os.Mkdir(b.dir, 0o777); err != nil {
		return err
	}
	err := records.each(ctx, b.add)
	if err == nil {
		err = b.send()
	}
	if b.db == nil {
		return err
	}
	if err = errors.Join(err, b.finish(err == nil)); err != nil {
		return err
	}
	defer syncDir(dir)
	return os.Rename(b.dir, filepath.Join(dir, uniqueName(segmentPrefix)))
}

// builder bulk-loads sorted records into a new Badger database.
type builder struct {
	dir    string
	batch  *z.Buffer
	db     *badger.DB
	stream *badger.StreamWriter
	// added counts table bytes, and room is how far the disk is known to hold them.
	added, room int64
}

func (b *builder) add(r record) error {
	badger.KVToBuffer(&pb.KV{Key: r.key(), Value: r, Version: 1}, b.batch)
	b.added += tableBytes(r)
	if b.batch.LenNoPadding() < batchSize {
		return nil
	}
	return b.send()
}

func (b *builder) send() error {
	if b.batch.IsEmpty() {
		return nil
	}
	if b.added > b.room {
		// Up to two tables are still on their way to the disk, and as much may follow.
		ahead := min(b.added, 2*tableSize)
		if err := checkRoom(b.dir, workingRoom+2*ahead); err != nil {
			return err
		}
		b.room = b.added + ahead
	}
	if b.db == nil {
		if err := b.open(); err != nil {
			return err
		}
	}
	defer b.batch.Reset()
	return b.stream.Write(b.batch)
}

func (b *builder) open() (err error) {
	if b.db, err = badger.Open(badgerOptions(b.dir)); err != nil {
		b.db = nil
		return err
	}
	b.stream = b.db.NewStreamWriter()
	return b.stream.Prepare()
}

// finish closes the database, and leaves only the tables and their manifest.
func (b *builder) finish(keep bool) error {
	if !keep {
		b.stream.Cancel()
		return b.db.Close()
	}
	if err := errors.Join(b.stream.Flush(), b.db.Close()); err != nil {
		return err
	}
	files, err := list(b.dir, "")
	for _, file := range files {
		if _, isTable := table.ParseFileID(file); !isTable && file != badger.ManifestFilename {
			err = errors.Join(err, os.Remove(filepath.Join(b.dir, file)))
		}
	}
	// Badger makes the manifest private, which would shut out all who may read the rest.
	if info, statErr := os.Stat(b.dir); statErr == nil {
		_ = os.Chmod(filepath.Join(b.dir, badger.ManifestFilename), info.Mode().Perm()&0o666)
	}
	return err
}

// checkRoom writes and removes a file of the size. Badger writes through mappings,
// where a full disk is a fatal signal and not an error; and unlike a count of
// free blocks, a trial also meets quotas and limits on the size of a file.
func checkRoom(dir string, size int64) error {
	file, err := os.CreateTemp(dir, "room")
	if err != nil {
		return err
	}
	_, err = io.CopyN(file, rand.NewChaCha8([32]byte{}), size) // Zeros might be compressed away.
	if err = errors.Join(err, file.Close(), os.Remove(file.Name())); err != nil {
		return fmt.Errorf("cannot write %d MiB: %w", size>>20, cause(err))
	}
	return nil
}
