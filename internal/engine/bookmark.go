package engine

import (
	"context"
	"encoding/binary"
	"io"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
)

// A bookmark is looked for after so many nodes, and written each time the work has
// grown by a quarter, within these gaps.
const (
	bookmarkReadAfter = 20_000
	leastBookmarkGap  = 4_000_000
	mostBookmarkGap   = 16 * leastBookmarkGap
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
func (j *job) keepBookmark(p game.Position) {
	if j.engine.bookmarks != nil && !j.inGroup() && (j.limits.Time == 0 || j.limits.Time >= bookmarkedFrom) {
		j.bookmark = &bookmark{job: j, caller: j.ctx, position: p}
	}
}

// stamp differs between programs whose table entries differ in meaning.
func (b *bookmark) stamp() uint64 {
	return b.position.Key().Check + exact.Revision<<32 + evaluatorVersion(b.rules)
}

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
	b.growTable(b.earlier)
	if b.engine.table.Load(r, b.stamp()^b.earlier) == 0 {
		b.earlier = 0
	}
}

func (b *bookmark) writeIfDue() {
	gap := min(max((b.earlier+b.writtenAt)/4, b.engine.thresholds.BookmarkGap), mostBookmarkGap)
	if b.nodes.Load() >= b.writtenAt+gap {
		b.write()
	}
}

func (b *bookmark) write() {
	b.exists, b.writtenAt = true, b.nodes.Load()
	b.engine.bookmarks.WriteBookmark(b.position, func(w io.Writer, room int64) error {
		nodes := b.earlier + b.writtenAt
		if err := binary.Write(w, binary.BigEndian, nodes); err != nil {
			return err
		}
		return b.engine.table.Dump(w, b.stamp()^nodes, room, exact.PriorityOf(bookmarkedNodes))
	})
}

// close drops the bookmark of a finished search, and brings any other up to date.
func (b *bookmark) close(finished bool) {
	switch interrupted := b.caller.Err() != nil && b.sought && b.nodes.Load() >= b.engine.thresholds.BookmarkGap/8; {
	case finished && b.exists:
		b.engine.bookmarks.DropBookmark(b.position)
	case !finished && (b.exists || interrupted):
		b.write()
	}
}
