package engine

import (
	"context"
	"encoding/binary"
	"io"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// A bookmark is looked for after so many nodes, and written each time the work has
// grown by a quarter, within these gaps.
const (
	bookmarkReadAfter = 20_000
	leastBookmarkGap  = 1_000_000
	mostBookmarkGap   = 64_000_000
	// bookmarkedFrom is the least time limit that leaves time for bookmarks.
	bookmarkedFrom = 10 * time.Second
	// bookmarkedNodes is the least work behind an entry that is worth writing.
	bookmarkedNodes = 16
)

// bookmark is one call's use of Bookmarks.
type bookmark struct {
	*job
	// caller outlasts the overtime of the job.
	caller   context.Context
	position game.Position
	// sought is set once it has been looked for, and exists once it has been read or written.
	sought, exists bool
	// earlier is the work of the calls before, and writtenAt this one's at the last write.
	earlier, writtenAt uint64
}

// keepBookmark has the job resume from the position's bookmark, and keep it up to date.
func (r *root) keepBookmark() {
	// A table with salted keys has met a contradiction, or believes a group. It must not outlive this engine.
	unsalted, longEnough := r.lead.prover.Salt == 0, r.limits.Time == 0 || r.limits.Time >= bookmarkedFrom
	if r.engine.bookmarks != nil && unsalted && longEnough && !r.restricted {
		r.bookmark = &bookmark{job: r.job, caller: r.ctx, position: r.position}
	}
}

// stamp differs between programs whose table entries differ in meaning.
func (b *bookmark) stamp() uint64 {
	return b.position.Key().Check + exact.Revision<<32 + evaluatorVersion(b.position.Rules())
}

// lessonsStamp also differs between programs with other guides.
func (b *bookmark) lessonsStamp() uint64 { return b.stamp() + nnue.GuidesVersion(b.position.Rules()) }

// nodesBeforeRead reads the bookmark if that is due, and else says when it will be.
func (b *bookmark) nodesBeforeRead() uint64 {
	switch nodes := b.nodes.Load(); {
	case b.sought:
	case nodes < bookmarkReadAfter:
		return bookmarkReadAfter - nodes
	default:
		b.sought = true
		b.engine.bookmarks.ReadBookmark(b.position, b.read)
	}
	return unlimited
}

func (b *bookmark) read(r io.Reader) {
	b.exists = true
	if binary.Read(r, binary.BigEndian, &b.earlier) != nil {
		return
	}
	b.earlier %= 1 << 60
	b.lead.prover.ReadLessons(r, b.lessonsStamp())
	b.growTable(b.earlier)
	b.epoch.recalled.Store(true)
	if b.engine.table.Load(r, b.stamp()^b.earlier) == 0 {
		b.earlier = 0
	} else if b.engine.observer != nil {
		b.engine.observer.Resumed(b.position, b.earlier)
	}
}

func (b *bookmark) writeIfDue() {
	gap := min(max((b.earlier+b.writtenAt)/4, b.engine.thresholds.BookmarkGap), mostBookmarkGap)
	if b.nodes.Load() >= b.writtenAt+gap {
		b.write(false)
	}
}

// write gives the lead's lessons up to half the room, if no search is changing them.
func (b *bookmark) write(stopped bool) {
	b.exists, b.writtenAt = true, b.nodes.Load()
	b.engine.bookmarks.WriteBookmark(b.position, func(w io.Writer, room int64) error {
		nodes := b.earlier + b.writtenAt
		if err := binary.Write(w, binary.BigEndian, nodes); err != nil {
			return err
		}
		var forLessons int64
		if stopped {
			forLessons = room / 2
		}
		left, err := b.lead.prover.WriteLessons(w, b.lessonsStamp(), forLessons)
		if err != nil {
			return err
		}
		return b.engine.table.Dump(w, b.stamp()^nodes, room-forLessons+left, exact.PriorityOf(bookmarkedNodes))
	})
}

// close drops the bookmark of a finished search, and brings any other up to date.
func (b *bookmark) close(finished bool) {
	switch interrupted := b.caller.Err() != nil && b.sought && b.nodes.Load() >= b.engine.thresholds.BookmarkGap/8; {
	case finished:
		b.drop()
	case b.exists || interrupted:
		b.write(true)
	}
}

// drop may be called on nil.
func (b *bookmark) drop() {
	if b != nil && b.exists {
		b.engine.bookmarks.DropBookmark(b.position)
	}
}
