package store

import (
	"fmt"
	"slices"

	"github.com/dgraph-io/badger/v4/y"
)

// A snapshot is the content of the directory at one moment. Entries merge, so any
// part of a store is sound to read, however stale, until records are dropped as false.
type snapshot struct {
	journaled    recordSet
	journalBytes int64
	sealed       []string
	segments     []*segment
	// damage is that of the marker and the journals.
	damage []Damage
}

// takeSnapshot reads in the order in which data moves, so it needs no lock to see
// all of it. It shares the segments that are in open, and skips the names in without.
func takeSnapshot(dir string, open []*segment, without []string) (*snapshot, error) {
	s := &snapshot{journaled: recordSet{}}
	intact, err := readMarker(dir)
	if err != nil {
		return nil, err
	}
	if !intact {
		s.damage = append(s.damage, Damage{File: markerName, Reason: "it no longer names a format"})
	}
	if err := s.readJournal(dir, journalName); err != nil {
		return nil, err
	}
	if s.sealed, err = listLive(dir, sealedPrefix, without); err != nil {
		return nil, err
	}
	for _, name := range s.sealed {
		if err := s.readJournal(dir, name); err != nil {
			return nil, err
		}
	}
	return s, s.openSegments(dir, open, without)
}

func (s *snapshot) readJournal(dir, name string) error {
	size, damage, err := readJournal(dir, name, s.journaled)
	s.journalBytes += size
	s.damage = append(s.damage, damage...)
	return err
}

// openSegments starts again whenever a merge took a segment away from under it.
func (s *snapshot) openSegments(dir string, open []*segment, without []string) error {
	for {
		names, err := listLive(dir, segmentPrefix, without)
		if err != nil {
			return err
		}
		for _, name := range names {
			if err = s.addSegment(dir, name, open); err != nil {
				break
			}
		}
		after, _ := listLive(dir, segmentPrefix, without)
		settled := slices.Equal(names, after)
		if settled && err == nil {
			return nil
		}
		s.closeExcept(open)
		s.segments = nil
		if settled {
			return err
		}
	}
}

func (s *snapshot) addSegment(dir, name string, open []*segment) error {
	if i := slices.IndexFunc(open, func(other *segment) bool { return other.name == name }); i >= 0 {
		s.segments = append(s.segments, open[i])
		return nil
	}
	opened, err := openSegment(dir, name)
	if err == nil {
		s.segments = append(s.segments, opened)
	}
	return err
}

func (s *snapshot) close() { s.closeExcept(nil) }

func (s *snapshot) closeExcept(kept []*segment) {
	for _, segment := range s.segments {
		if !slices.Contains(kept, segment) {
			segment.close()
		}
	}
}

func (s *snapshot) size() int64 {
	size := s.journalBytes
	for _, segment := range s.segments {
		size += segment.size
	}
	return size
}

// evidentDamage returns the damage that shows without reading every entry.
func (s *snapshot) evidentDamage() []Damage {
	damage := slices.Clone(s.damage)
	for _, segment := range s.segments {
		damage = append(damage, segment.damage...)
	}
	return damage
}

// find returns every record of the key, not yet validated.
func (s *snapshot) find(key []byte, report func(Damage)) []record {
	found := slices.Clone(s.journaled[string(key)])
	hash := y.Hash(key)
	// In a large store, a miss is mostly the wait for each filter. They are fetched side by side.
	tables := make([]*tableFile, 0, 8)
	for _, segment := range s.segments {
		if t := segment.tableFor(key); t != nil {
			t.prefetchFilter(hash)
			tables = append(tables, t)
		}
	}
	for _, t := range tables {
		if r, err := t.find(key, hash); err != nil {
			report(Damage{File: t.name, Reason: err.Error()})
		} else if r != nil {
			found = append(found, r)
		}
	}
	return found
}

// cursor reads the journals and the given segments as one: each key once, in order.
func (s *snapshot) cursor(segments []*segment, report func(Damage)) cursor {
	return resolving(s.cursors(segments, report), func(group []record) record { return resolve(group, report) }, report)
}

func (s *snapshot) cursors(segments []*segment, report func(Damage)) []cursor {
	cursors := []cursor{sliceCursor(s.journaled.sorted())}
	for _, segment := range segments {
		cursors = append(cursors, segment.cursor(report))
	}
	return cursors
}

// fingerprint changes whenever a new snapshot would differ.
func fingerprint(dir string) string {
	names, _ := list(dir, "")
	return fmt.Sprint(names, sizeOf(dir, journalName), sizeOf(dir, droppedName))
}
