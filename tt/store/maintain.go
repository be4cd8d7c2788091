package store

import (
	"context"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Stats describes what a store holds.
type Stats struct {
	// Proofs and Estimates count the usable entries, each position once for all its mirror images.
	Proofs, Estimates int
	// Bytes is the size of the data on disk, and Limit the size that it is kept within.
	Bytes, Limit int64
	// Bookmarks counts the unfinished searches, and BookmarkBytes the room that they take besides.
	Bookmarks     int
	BookmarkBytes int64
}

// Entries returns the number of proofs and estimates together.
func (s Stats) Entries() int { return s.Proofs + s.Estimates }

// Stats reads every entry to count them. It warns of damage.
func (s *Store) Stats(ctx context.Context) (Stats, error) {
	return s.walk(ctx, s.warnOfDamage, func(record) error { return nil })
}

// Each visits the usable entries in the order of an export, until a visit fails. A
// position comes in the one mirror image that is kept. Either function may be nil.
func (s *Store) Each(ctx context.Context, proof func(game.Position, solver.Proof) error, estimate func(game.Position, solver.Estimate) error) (Stats, error) {
	return s.walk(ctx, s.warnOfDamage, func(r record) error {
		p, _ := r.position()
		switch {
		case r.kind() == proofKind && proof != nil:
			value, _ := r.proof()
			return proof(p, value)
		case r.kind() == estimateKind && estimate != nil:
			value, _ := r.estimate()
			return estimate(p, value)
		}
		return nil
	})
}

// Claims returns the bounds in each record of the position. Unlike Proof, it does
// not hold back those that contradict each other.
func (s *Store) Claims(p game.Position) []solver.Bounds {
	if !s.filled.Load() {
		return nil
	}
	canonical, _ := p.Canonical()
	s.mu.RLock()
	defer s.mu.RUnlock()
	var claims []solver.Bounds
	for _, r := range s.recordsOf(proofKey(&canonical)) {
		if r.validate() == nil {
			proof, _ := r.proof()
			claims = append(claims, proof.Bounds)
		}
	}
	return claims
}

// Check reads and validates every entry, and returns the damage. It changes nothing.
func (s *Store) Check(ctx context.Context) (Stats, []Damage, error) {
	var damage []Damage
	stats, err := s.walk(ctx, func(d Damage) { damage = append(damage, d) }, func(record) error { return nil })
	return stats, damage, err
}

// Compact rewrites the store as one segment within its limit. It keeps every
// entry that is intact, even in a damaged file, and returns the damage that it
// dropped. Bookmarks go too. Other processes may use the store meanwhile.
func (s *Store) Compact(ctx context.Context) ([]Damage, error) {
	_ = s.flush() // It warns, and compacting may make the room that it lacks.
	s.trimBookmarks(0)
	var damage []Damage
	err := s.whileLocked(ctx, func() error {
		return s.merge(ctx, plan{pick: allSegments, report: func(d Damage) { damage = append(damage, d) }})
	})
	if err != nil {
		return nil, fmt.Errorf("store %s cannot be compacted: %w", s.dir, cause(err))
	}
	return damage, nil
}

// walk visits every usable entry in order of keys.
func (s *Store) walk(ctx context.Context, report func(Damage), visit func(record) error) (Stats, error) {
	if err := s.flush(); err != nil {
		return Stats{}, fmt.Errorf("store %s cannot be written: %w", s.dir, cause(err))
	}
	from, err := takeSnapshot(s.dir, nil, nil)
	if err != nil {
		return Stats{}, fmt.Errorf("store %s cannot be read: %w", s.dir, err)
	}
	defer from.close()
	for _, damage := range from.evidentDamage() {
		report(damage)
	}
	stats := Stats{Bytes: from.size(), Limit: s.limit}
	for _, bookmark := range s.Bookmarks() {
		stats.Bookmarks++
		stats.BookmarkBytes += bookmark.Bytes
	}
	err = from.cursor(from.segments, report).each(ctx, func(r record) error {
		if r.kind() == proofKind {
			stats.Proofs++
		} else {
			stats.Estimates++
		}
		return visit(r)
	})
	return stats, err
}
