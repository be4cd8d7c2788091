package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/table"
)

// A segment is a Badger database that was written once and never changes.
type segment struct {
	name   string
	tables []*tableFile // in order of keys
	size   int64
	// damage is what showed on opening, without reading every entry.
	damage []Damage
}

func openSegment(dir, name string) (*segment, error) {
	names, err := list(filepath.Join(dir, name), "")
	if err != nil {
		return nil, err
	}
	s := &segment{name: name}
	var ids []uint64
	for _, file := range names {
		if id, ok := table.ParseFileID(file); ok {
			ids = append(ids, id)
			err = errors.Join(err, s.addTable(dir, file))
		}
	}
	if err = errors.Join(err, s.checkManifest(dir, ids)); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *segment) addTable(dir, file string) error {
	t, err := openTable(dir, filepath.Join(s.name, file))
	if err != nil {
		return err
	}
	s.size += int64(len(t.data))
	if t.first == nil {
		s.damage = append(s.damage, Damage{File: t.name, Reason: "none of its entries is left intact"})
		t.close()
		return nil
	}
	// Badger numbers tables in the order it finishes them, which need not be that of their keys.
	at, _ := s.search(t.first)
	s.tables = slices.Insert(s.tables, at, t)
	return nil
}

func (s *segment) search(key []byte) (int, bool) {
	return slices.BinarySearchFunc(s.tables, key, func(t *tableFile, key []byte) int { return bytes.Compare(t.first, key) })
}

// tableFor returns the one table that could hold the key, or nil.
func (s *segment) tableFor(key []byte) *tableFile {
	if len(s.tables) == 0 {
		return nil
	}
	at, isFirst := s.search(key)
	if !isFirst {
		at = max(at-1, 0)
	}
	return s.tables[at]
}

// checkManifest notes as damage any difference between the manifest and the tables found.
func (s *segment) checkManifest(dir string, found []uint64) error {
	name := filepath.Join(s.name, badger.ManifestFilename)
	file, err := openFile(filepath.Join(dir, name), os.O_RDONLY)
	if errors.Is(err, fs.ErrNotExist) {
		s.damage = append(s.damage, Damage{File: name, Reason: "the file is missing"})
		return nil
	}
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	manifest, size, err := badger.ReplayManifestFile(file, 0, badger.Options{})
	s.size += size
	if err != nil || len(manifest.Tables) < max(len(found), 1) {
		s.damage = append(s.damage, Damage{File: name, Reason: errCorrupt.Error()})
	}
	for id := range manifest.Tables {
		if !slices.Contains(found, id) {
			s.damage = append(s.damage, Damage{File: table.NewFilename(id, s.name), Reason: "the file is missing"})
		}
	}
	return nil
}

func (s *segment) close() {
	for _, t := range s.tables {
		t.close()
	}
}

// cursor reads every intact record in order, and reports the tables that lost some.
func (s *segment) cursor(report func(Damage)) cursor {
	tables := s.tables
	var current cursor
	return func() (record, error) {
		for ; len(tables) > 0; tables, current = tables[1:], nil {
			if current == nil {
				current = tableCursor(tables[0], report)
			}
			if r, err := current(); r != nil || err != nil {
				return r, err
			}
		}
		return nil, nil
	}
}

func tableCursor(t *tableFile, report func(Damage)) cursor {
	in, intact := t.scan(), 0
	return func() (record, error) {
		r, err := in.next()
		if r != nil {
			intact++
			return r, nil
		}
		if reason := diagnose(t, intact); reason != "" {
			report(Damage{File: t.name, Reason: reason})
		}
		releasePages(t.data)
		return nil, err
	}
}

// diagnose says what is wrong, if anything, with a table of so many intact records.
func diagnose(t *tableFile, intact int) string {
	index, err := t.index()
	switch {
	case err != nil:
		return fmt.Sprintf("its end fails its checksum or is cut off; intact entries: %d", intact)
	case intact < int(index.KeyCount()):
		return fmt.Sprintf("checksums fail in %d of its %d entries", int(index.KeyCount())-intact, index.KeyCount())
	case guard(index.VerifyChecksum) != nil:
		return "a block fails its checksum, though no entry is lost"
	}
	return ""
}
