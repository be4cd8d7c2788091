package store

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Source is a set of entries for Import, and can be imported once. FromExport
// and FromProofs make one.
type Source struct {
	name    string
	records cursor
}

// Entry is a position with what is proved of it.
type Entry struct {
	Position game.Position
	Proof    solver.Proof
}

// FromProofs returns the source that holds the entries, in any order and any
// symmetry. The caller vouches for their bounds. The name is for errors.
func FromProofs(name string, entries []Entry) (Source, error) {
	records := make([]record, len(entries))
	for i, entry := range entries {
		var err error
		if records[i], err = canonicalProof(entry.Position, entry.Proof); err != nil {
			return Source{}, fmt.Errorf("%s: proof %d: %w", name, i+1, err)
		}
	}
	slices.SortStableFunc(records, compareRecords)
	return Source{name: name, records: sliceCursor(records)}, nil
}

// Imported counts the distinct entries of an import by what they did to the store.
type Imported struct {
	Added, Improved, Unchanged int
}

// ContradictionError says that two proofs of one position cannot both be right.
type ContradictionError struct {
	Position game.Position
	// Source names the import that contradicts the store. It is empty if the
	// imports contradict each other.
	Source        string
	Kept, Offered solver.Bounds
}

func (e *ContradictionError) Error() string {
	if e.Source == "" {
		return fmt.Sprintf("two imported proofs contradict each other: %s against %s", describe(e.Kept), describe(e.Offered))
	}
	return fmt.Sprintf("%s contradicts the store: it has %s where the store has %s", e.Source, describe(e.Offered), describe(e.Kept))
}

func contradiction(source string, kept, offered record) error {
	position, _ := kept.position()
	first, _ := kept.proof()
	second, _ := offered.proof()
	return &ContradictionError{Position: position, Source: source, Kept: first.Bounds, Offered: second.Bounds}
}

// Import merges the sources into the store, keeping the tighter of any two bounds.
// It streams, and is all or nothing: after an error, be it a damaged source or a
// *ContradictionError, the store is as it was.
func (s *Store) Import(ctx context.Context, sources ...Source) (Imported, error) {
	return s.Overrule(ctx, nil, sources...)
}

// Overrule is Import after Forget, but forgets nothing unless the sources are accepted.
func (s *Store) Overrule(ctx context.Context, wrong []game.Position, sources ...Source) (Imported, error) {
	var counts Imported
	var all interleaving
	doomed := newPositionSet(wrong)
	lookup := func(r record) record {
		if doomed.has(r) {
			return nil
		}
		return s.lookup(r.key())
	}
	for _, source := range sources {
		all.unread = append(all.unread, checkedAgainst(lookup, source))
	}
	err := s.whileLocked(ctx, func() error {
		if err := s.refresh(); err != nil {
			return err
		}
		imported := newDraft(s.dir)
		defer imported.discard()
		if err := imported.fill(ctx, news(lookup, &all, &counts)); err != nil {
			return err
		}
		if _, err := s.drop(ctx, doomed); err != nil {
			return err
		}
		if err := imported.publish(); err != nil {
			return err
		}
		if err := s.mergeTiers(ctx); err != nil {
			s.warnUnmerged(err)
			_ = s.refresh() // The import stands, and the next poll would show it anyway.
		}
		return nil
	})
	if err != nil {
		return Imported{}, err
	}
	return counts, nil
}

func checkedAgainst(lookup func(record) record, source Source) cursor {
	return func() (record, error) {
		r, err := source.records()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.name, err)
		}
		if r == nil {
			return nil, nil
		}
		if kept := lookup(r); kept != nil {
			if _, ok := combine(kept, r); !ok {
				return nil, contradiction(source.name, kept, r)
			}
		}
		return r, nil
	}
}

// news returns the merged entries that say more than the store does.
func news(lookup func(record) record, all *interleaving, counts *Imported) cursor {
	return func() (record, error) {
		for {
			group, err := all.nextGroup()
			if len(group) == 0 {
				return nil, err
			}
			kept := lookup(group[0])
			if kept != nil {
				group = slices.Insert(group, 0, kept)
			}
			merged, err := combineAll(group)
			switch {
			case err != nil:
				return nil, err
			case kept == nil:
				counts.Added++
				return merged, nil
			case !bytes.Equal(merged, kept):
				counts.Improved++
				return merged, nil
			}
			counts.Unchanged++
		}
	}
}

func combineAll(group []record) (record, error) {
	merged := group[0]
	for _, r := range group[1:] {
		next, ok := combine(merged, r)
		if !ok {
			return nil, contradiction("", merged, r)
		}
		merged = next
	}
	return merged, nil
}
