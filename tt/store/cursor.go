package store

import (
	"context"
	"fmt"
	"slices"
)

// A cursor returns records in order of their keys, and nil after the last.
type cursor func() (record, error)

func sliceCursor(sorted []record) cursor {
	return func() (record, error) {
		if len(sorted) == 0 {
			return nil, nil
		}
		r := sorted[0]
		sorted = sorted[1:]
		return r, nil
	}
}

// each visits the cursor's records until the first error.
func (c cursor) each(ctx context.Context, visit func(record) error) error {
	for ctx.Err() == nil {
		r, err := c()
		if r == nil || err != nil {
			return err
		}
		if err := visit(r); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// interleaving reads several cursors side by side.
type interleaving struct {
	// unread holds the cursors whose next record is not among the heads.
	unread []cursor
	heads  []head // sorted by key
}

type head struct {
	record record
	rest   cursor
}

// nextGroup returns all the records of the next key, or none at the end.
func (m *interleaving) nextGroup() ([]record, error) {
	var group []record
	for {
		if err := m.fill(); err != nil {
			return nil, err
		}
		if len(m.heads) == 0 || len(group) > 0 && compareRecords(m.heads[0].record, group[0]) != 0 {
			return group, nil
		}
		group = append(group, m.heads[0].record)
		m.unread = append(m.unread, m.heads[0].rest)
		m.heads = slices.Delete(m.heads, 0, 1)
	}
}

func (m *interleaving) fill() error {
	for _, c := range m.unread {
		r, err := c()
		if err != nil {
			return err
		}
		if r != nil {
			at, _ := slices.BinarySearchFunc(m.heads, r, func(h head, r record) int { return compareRecords(h.record, r) })
			m.heads = slices.Insert(m.heads, at, head{r, c})
		}
	}
	m.unread = m.unread[:0]
	return nil
}

// resolving gives for each key of the cursors the record, if any, that settle makes of its records.
func resolving(cursors []cursor, settle func([]record) record, report func(Damage)) cursor {
	all := interleaving{unread: cursors}
	var last record
	return func() (record, error) {
		for {
			group, err := all.nextGroup()
			switch {
			case len(group) == 0:
				return nil, err
			case group[0].version() > formatVersion:
				return nil, newerError(group[0].version())
			case last != nil && compareRecords(group[0], last) <= 0:
				report(entryDamage(group[0], "it is out of order"))
			default:
				if r := settle(group); r != nil {
					last = r
					return r, nil
				}
			}
		}
	}
}

// resolve merges the valid records of one key. If two contradict each other,
// neither can be trusted, and it returns nil.
func resolve(group []record, report func(Damage)) record {
	var kept record
	for _, r := range group {
		if err := r.validate(); err != nil {
			report(entryDamage(r, err.Error()))
			continue
		}
		if kept == nil {
			kept = r
			continue
		}
		merged, ok := combine(kept, r)
		if !ok {
			first, _ := kept.proof()
			second, _ := r.proof()
			report(entryDamage(r, fmt.Sprintf("two proofs contradict each other: %s against %s",
				describe(first.Bounds), describe(second.Bounds))))
			return nil
		}
		kept = merged
	}
	return kept
}
