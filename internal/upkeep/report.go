package upkeep

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/solver"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// Report is what a job has to say, in words and as the fields of a JSON object.
type Report struct {
	text   strings.Builder
	fields []func(*render.Record)
	// Failure, if set, is what is still wrong with the store.
	Failure error
}

// Text returns the report in words.
func (r *Report) Text() string { return r.text.String() }

// AddTo adds the report's fields to a record.
func (r *Report) AddTo(record *render.Record) {
	for _, add := range r.fields {
		add(record)
	}
}

func (r *Report) linef(format string, args ...any) {
	r.text.WriteString(render.Safe(fmt.Sprintf(format, args...)) + "\n")
}

func (r *Report) field(add func(*render.Record)) { r.fields = append(r.fields, add) }

func (r *Report) count(name string, n int) {
	r.field(func(record *render.Record) { record.Int(name, n) })
}

func (k *Keeper) newReport() *Report {
	r := &Report{}
	r.field(func(record *render.Record) { record.String("store", k.Dir) })
	return r
}

func (k *Keeper) statsReport(stats store.Stats) *Report {
	r := k.newReport()
	r.field(func(record *render.Record) {
		record.Int("entries", stats.Entries())
		record.Int("proofs", stats.Proofs)
		record.Int("estimates", stats.Estimates)
		record.Uint("bytes", uint64(stats.Bytes))
		record.Uint("limit", uint64(stats.Limit))
		record.Int("bookmarks", stats.Bookmarks)
		record.Uint("bookmark_bytes", uint64(stats.BookmarkBytes))
	})
	return r
}

func (r *Report) damage(label string, damage []store.Damage) {
	for _, d := range damage {
		if d.Position != nil {
			r.linef("%s: %s: %s", label, notation.FormatPosition(*d.Position), d.Reason)
		} else {
			r.linef("%s: %v", label, d)
		}
	}
	r.field(func(record *render.Record) {
		record.Objects("damaged", len(damage), func(i int) {
			if damage[i].File != "" {
				record.String("file", damage[i].File)
			}
			if damage[i].Position != nil {
				record.String("position", notation.FormatPosition(*damage[i].Position))
			}
			record.String("reason", damage[i].Reason)
		})
	})
}

func (r *Report) falsehoods(label, field string, found []falsehood) {
	for _, f := range found {
		r.linef("%s: %s: stored as %s, but %s", label, notation.FormatPosition(f.position), boundsWords(f.stored), f.reason)
	}
	r.field(func(record *render.Record) {
		record.Objects(field, len(found), func(i int) {
			record.String("position", notation.FormatPosition(found[i].position))
			record.Object("stored", func() { record.Bounds(found[i].stored) })
			record.String("reason", found[i].reason)
		})
	})
}

// doubtful tells of the entries that were dropped with a false one.
func (r *Report) doubtful(n int) {
	if n > 0 {
		r.linef("Also dropped %s that may rest on a dropped one, and could not be proved again in time.", entryCount(n))
	}
	r.count("doubtful", n)
}

func boundsWords(b solver.Bounds) string {
	if b.Result().Settled() {
		return render.ValueWords(solver.Value{Bounds: b})
	}
	return strings.ReplaceAll(b.Result().String(), "-", " ")
}

func entryCount(n int) string { return render.Plural(n, "entry", "entries") }

func proofCount(n int) string { return render.Plural(n, "proof", "proofs") }

func estimateCount(n int) string { return render.Plural(n, "estimate", "estimates") }

func size(bytes int64) string { return humanize.IBytes(uint64(bytes)) }
