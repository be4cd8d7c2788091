package upkeep

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/atomicfile"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// Stats counts what the store holds.
func (k *Keeper) Stats(ctx context.Context) (*Report, error) {
	stats, err := k.Store.Stats(ctx)
	if err != nil {
		return nil, err
	}
	r := k.statsReport(stats)
	r.linef("Store      %s", k.Dir)
	r.linef("Entries    %s (%s, %s)", render.Count(stats.Entries()), proofCount(stats.Proofs), estimateCount(stats.Estimates))
	r.linef("Size       %s of at most %s", size(stats.Bytes), size(stats.Limit))
	r.linef("Bookmarks  %s (%s)", render.Count(stats.Bookmarks), size(stats.BookmarkBytes))
	return r, nil
}

// Export writes every entry to a file.
func (k *Keeper) Export(ctx context.Context, path string) (*Report, error) {
	var stats store.Stats
	err := atomicfile.Write(path, func(file io.Writer) (err error) {
		stats, err = k.Store.Export(ctx, file)
		return err
	})
	if err != nil {
		return nil, err
	}
	r := k.statsReport(stats)
	r.linef("Exported %s to %s.", entryCount(stats.Entries()), path)
	r.field(func(record *render.Record) { record.String("file", path) })
	return r, nil
}

// List writes a line for each entry and then for each bookmark, as a table or as JSON.
func (k *Keeper) List(ctx context.Context, to io.Writer, asJSON bool) error {
	l := listing{out: bufio.NewWriterSize(to, 64<<10), asJSON: asJSON}
	_, err := k.Store.Each(ctx, l.proof, l.estimate)
	for _, bookmark := range k.Store.Bookmarks() {
		if err == nil {
			err = l.bookmark(bookmark)
		}
	}
	if err == nil && !l.begun && !asJSON {
		_, err = fmt.Fprintln(l.out, "The store is empty.")
	}
	return cmp.Or(err, l.out.Flush())
}

type listing struct {
	out           *bufio.Writer
	asJSON, begun bool
	record        render.Record
}

func (l *listing) proof(p game.Position, proof solver.Proof) error {
	return l.row("proof", &p, boundsWords(proof.Bounds), render.Count(proof.Nodes), func() {
		l.record.Bounds(proof.Bounds)
		if len(proof.Line) > 0 {
			l.record.Moves("pv", proof.Line)
		}
		l.record.Uint("nodes", proof.Nodes)
	})
}

func (l *listing) estimate(p game.Position, estimate solver.Estimate) error {
	return l.row("estimate", &p, fmt.Sprintf("depth %d", estimate.Depth), render.Count(estimate.Nodes), func() {
		l.record.Int("depth", estimate.Depth)
		l.record.Uint("nodes", estimate.Nodes)
		l.record.Int("time_ms", render.Milliseconds(estimate.Time))
	})
}

func (l *listing) bookmark(b store.Bookmark) error {
	return l.row("bookmark", b.Position, b.Written.Format("2006-01-02 15:04")+", "+size(b.Bytes), "", func() {
		l.record.Uint("bytes", uint64(b.Bytes))
		l.record.String("written", b.Written.UTC().Format(time.RFC3339))
	})
}

func (l *listing) row(kind string, p *game.Position, holds, nodes string, addFields func()) error {
	if l.asJSON {
		l.record.String("kind", kind)
		if p != nil {
			l.record.Position(*p)
		}
		addFields()
		_, err := l.out.Write(l.record.Line())
		return err
	}
	const columns = "%-8s  %-25s  %13s  %s\n"
	if !l.begun {
		l.begun = true
		fmt.Fprintf(l.out, columns, "kind", "holds", "nodes", "position")
	}
	position := "(not recorded)"
	if p != nil {
		position = notation.FormatPosition(*p)
	}
	_, err := fmt.Fprintf(l.out, columns, kind, holds, nodes, position)
	return err
}
