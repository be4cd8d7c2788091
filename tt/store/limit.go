package store

import (
	"context"
	"maps"
	"math"
	"slices"
)

// segmentOverhead covers a segment's manifest and table footers, and the marker.
const segmentOverhead = 512

// cutFor finds the cut that brings the snapshot within the limit.
func (s *Store) cutFor(ctx context.Context, from *snapshot) (cut, error) {
	// A tenth is left free, so that the next save does not start this again.
	c, err := findCut(ctx, from.cursor(from.segments, func(Damage) {}), s.limit-s.limit/10-segmentOverhead)
	if err == nil && c != keepAll {
		s.warnf("has reached its size limit, so its cheapest entries are dropped")
	}
	return c, err
}

// A cut keeps the entries above a grade of cost, and those of that grade while room lasts.
type cut struct {
	grade uint32
	room  int64
}

var keepAll = cut{room: math.MaxInt64}

// grade orders costs to one part in 2,048, in few enough steps to count them in memory.
func grade(r record) uint32 { return math.Float32bits(float32(r.nodes())) >> 12 }

// findCut finds the cut that keeps the costliest records that fit in the room.
func findCut(ctx context.Context, records cursor, room int64) (cut, error) {
	sizes := map[uint32]int64{}
	err := records.each(ctx, func(r record) error {
		sizes[grade(r)] += tableBytes(r)
		return nil
	})
	for _, grade := range slices.Backward(slices.Sorted(maps.Keys(sizes))) {
		if sizes[grade] > room {
			return cut{grade, room}, err
		}
		room -= sizes[grade]
	}
	return keepAll, err
}

func (c cut) apply(records cursor) cursor {
	return func() (record, error) {
		for {
			r, err := records()
			if r == nil || grade(r) > c.grade {
				return r, err
			}
			if grade(r) == c.grade && tableBytes(r) <= c.room {
				c.room -= tableBytes(r)
				return r, nil
			}
		}
	}
}
