package store

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Forgotten counts what Forget has dropped.
type Forgotten struct {
	Proofs, Estimates, Bookmarks int
}

// Forget drops every record of the positions, in all their mirror images. If a proof
// is among them, every bookmark goes too, as any may hold a copy of it.
//
// Other runs that have the store open cannot bring the proofs back: see docs/store.md.
// A solver that uses this very Store can, so the caller clears it first.
func (s *Store) Forget(ctx context.Context, positions ...game.Position) (forgotten Forgotten, err error) {
	err = s.whileLocked(ctx, func() error {
		forgotten, err = s.drop(ctx, newPositionSet(positions))
		return err
	})
	if err != nil {
		return Forgotten{}, fmt.Errorf("store %s cannot drop entries: %w", s.dir, cause(err))
	}
	return forgotten, nil
}

// positionSet holds canonical positions by their binary form.
type positionSet map[string]game.Position

func newPositionSet(positions []game.Position) positionSet {
	set := positionSet{}
	for _, p := range positions {
		canonical, _ := p.Canonical()
		set[string(binaryOf(&canonical))] = canonical
	}
	return set
}

func (set positionSet) has(r record) bool {
	_, found := set[string(r.positionBytes())]
	return found
}

func (set positionSet) hasPosition(p *game.Position) bool {
	canonical, _ := p.Canonical()
	_, found := set[string(binaryOf(&canonical))]
	return found
}

// dropPasses bounds the chase of a program that saves a position over and over.
const dropPasses = 4

// drop is Forget for a caller that holds the lock. Until a pass has been announced,
// other runs may save its proofs again, so it goes on until a pass finds none.
func (s *Store) drop(ctx context.Context, doomed positionSet) (Forgotten, error) {
	if len(doomed) == 0 {
		return Forgotten{}, nil
	}
	if err := s.flush(); err != nil {
		return Forgotten{}, err
	}
	bookmarks, dropped := len(s.Bookmarks()), map[string]record{}
	pick := func(from *snapshot) []*segment { return doomed.holders(ctx, from.segments) }
	for range dropPasses {
		var proofs []record
		err := s.mergeOnce(ctx, plan{pick: pick, copying: true, report: s.warnOfLoss, leaveOut: func(group []record) bool {
			r := group[0]
			if !doomed.has(r) {
				return false
			}
			if dropped[string(r.key())] = r; r.kind() == proofKind {
				proofs = append(proofs, r)
			}
			return true
		}}, math.MaxInt64)
		if err == nil && len(proofs) > 0 {
			err = s.announceDrop(proofs)
		}
		if err != nil {
			return Forgotten{}, err
		}
		if len(proofs) == 0 {
			break
		}
		s.trimBookmarks(0)
		// Under the lock, whatever is new lies in the journal. What has begun is finished.
		pick, ctx = func(*snapshot) []*segment { return nil }, context.WithoutCancel(ctx)
	}
	for _, bookmark := range s.Bookmarks() {
		if bookmark.Position != nil && doomed.hasPosition(bookmark.Position) {
			s.DropBookmark(*bookmark.Position)
		}
	}
	return tally(dropped, max(bookmarks-len(s.Bookmarks()), 0)), nil
}

func tally(dropped map[string]record, bookmarks int) Forgotten {
	forgotten := Forgotten{Bookmarks: bookmarks}
	for _, r := range dropped {
		if r.kind() == proofKind {
			forgotten.Proofs++
		} else {
			forgotten.Estimates++
		}
	}
	return forgotten
}

// holders returns the segments that have a record of one of the positions. It reads
// them through, as a repair would find the records that a damaged index hides.
func (set positionSet) holders(ctx context.Context, segments []*segment) []*segment {
	return slices.DeleteFunc(slices.Clone(segments), func(s *segment) bool {
		records := s.cursor(func(Damage) {})
		for ctx.Err() == nil {
			if r, _ := records(); r == nil || set.has(r) {
				return r == nil
			}
		}
		return false
	})
}
