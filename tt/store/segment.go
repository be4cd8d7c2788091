package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/table"
)

// A segment is a Badger database that was written once and never changes.
type segment struct {
	name   string
	tables []*tableFile
	size   int64
	// damage is what showed on opening, without reading every entry.
	damage []Damage
}

func openSegment(dir, name string) (*segment, error) {
	files, err := list(filepath.Join(dir, name), "")
	if err != nil {
		return nil, err
	}
	s := &segment{name: name}
	var ids []uint64
	for _, file := range files {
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
	s.tables = append(s.tables, t)
	s.size += int64(len(t.data))
	if t.index == nil {
		s.damage = append(s.damage, Damage{File: t.name, Reason: "its index fails its checksum or is cut off"})
	}
	return nil
}

// checkManifest notes as damage any difference between the manifest and the tables found.
func (s *segment) checkManifest(dir string, found []uint64) error {
	name := filepath.Join(s.name, badger.ManifestFilename)
	file, err := os.Open(filepath.Join(dir, name))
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
	tables := s.tablesInOrder()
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

// tablesInOrder sorts by content, as Badger numbers tables in the order it finishes them.
func (s *segment) tablesInOrder() []*tableFile {
	firsts := map[*tableFile]string{}
	for _, t := range s.tables {
		if first, _ := t.scan().next(); first != nil {
			firsts[t] = string(first.key())
		}
	}
	return slices.SortedFunc(slices.Values(s.tables), func(a, b *tableFile) int {
		return strings.Compare(firsts[a], firsts[b])
	})
}

func tableCursor(t *tableFile, report func(Damage)) cursor {
	in, intact := t.scan(), 0
	return func() (record, error) {
		r, err := in.next()
		switch {
		case r != nil:
			intact++
		case t.index == nil: // Known since opening.
		case intact < int(t.index.KeyCount()):
			total := int(t.index.KeyCount())
			report(Damage{File: t.name, Reason: fmt.Sprintf("%d of its %d entries fail their checksum", total-intact, total)})
		case guard(t.index.VerifyChecksum) != nil:
			report(Damage{File: t.name, Reason: "a block fails its checksum, though no entry is lost"})
		}
		return r, err
	}
}
