package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// recordSet holds records by key. A key has several only where they do not combine.
type recordSet map[string][]record

func (set recordSet) add(r record) {
	kept := set[string(r.key())]
	// Validation waits for a second record of the key, which keeps opening quick.
	if last := len(kept) - 1; last >= 0 && kept[last].validate() == nil && r.validate() == nil {
		if merged, ok := combine(kept[last], r); ok {
			kept[last] = merged
			return
		}
	}
	set[string(r.key())] = append(kept, r)
}

// remove takes the record out, unless it has been merged with another since.
func (set recordSet) remove(r record) {
	key := string(r.key())
	set[key] = slices.DeleteFunc(set[key], func(kept record) bool { return bytes.Equal(kept, r) })
	if len(set[key]) == 0 {
		delete(set, key)
	}
}

func (set recordSet) sorted() []record {
	var all []record
	for _, records := range set {
		all = append(all, records...)
	}
	slices.SortStableFunc(all, compareRecords)
	return all
}

// appendJournal adds records to the journal that all processes share. It needs
// no lock: the system keeps appends apart, and if the journal was sealed
// meanwhile the records are written again, which is harmless.
//
// It asks for the records once the journal is open: see heedDrops.
func appendJournal(dir string, records func() ([]record, error)) error {
	path := filepath.Join(dir, journalName)
	for {
		written, err := appendRecords(path, records)
		if err != nil {
			return err
		}
		current, err := os.Stat(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !files.inUse(err) {
			return err
		}
		if err == nil && os.SameFile(written, current) {
			return nil
		}
	}
}

func appendRecords(path string, records func() ([]record, error)) (fs.FileInfo, error) {
	file, err := openFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	batch, err := records()
	if err == nil {
		_, err = file.Write(slices.Concat(batch...))
	}
	info, statErr := file.Stat()
	return info, errors.Join(err, statErr, file.Close())
}

// sealJournal takes the journal out of use, so that it can be read to its end.
func sealJournal(dir string) error {
	err := renameFile(filepath.Join(dir, journalName), filepath.Join(dir, uniqueName(sealedPrefix)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// readJournal adds a journal's intact records to the set, and returns its size
// and its damage. A journal that is gone is empty.
func readJournal(dir, name string, into recordSet) (int64, []Damage, error) {
	size, damage, err := scanJournal(dir, name, into)
	if len(damage) > 0 {
		// What looks cut short may be another process's append, caught half way.
		time.Sleep(10 * time.Millisecond)
		size, damage, err = scanJournal(dir, name, into)
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return size, damage, err
}

func scanJournal(dir, name string, into recordSet) (int64, []Damage, error) {
	file, err := openFile(filepath.Join(dir, name), os.O_RDONLY)
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = file.Close() }()
	var damage []Damage
	for in := newScanner(file); ; {
		start, before := in.offset, in.skipped
		r, err := in.next()
		if lost := in.skipped - before; lost > 0 {
			reason := fmt.Sprintf("%d bytes at offset %d fail their checksum or are cut short", lost, start)
			damage = append(damage, Damage{File: name, Reason: reason})
		}
		if r == nil {
			return in.offset, damage, err
		}
		into.add(r)
	}
}
