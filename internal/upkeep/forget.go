package upkeep

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// Forget drops a position's records, and the related entries that prove false. With
// related, it also drops those that it has no time to prove again.
func (k *Keeper) Forget(ctx context.Context, p game.Position, related bool) (*Report, error) {
	a := k.newAudit(RelatedTime)
	unsettled, err := a.proveRelated(ctx, []game.Position{p})
	if err != nil {
		return nil, err
	}
	var doubtful []game.Position
	if related {
		doubtful, unsettled = unsettled, nil
	}
	dropped, err := k.Store.Forget(ctx, append(append(positionsOf(a.refuted), p), doubtful...)...)
	if err != nil {
		return nil, err
	}
	r := k.newReport()
	r.field(func(record *render.Record) { record.String("position", notation.FormatPosition(p)) })
	r.falsehoods("False", "false", a.refuted)
	if dropped == (store.Forgotten{}) {
		r.linef("The store has no record of the position under %s rules.", p.Rules())
	} else {
		r.linef("Dropped %s, %s and %s.", proofCount(dropped.Proofs), estimateCount(dropped.Estimates), render.Plural(dropped.Bookmarks, "bookmark", "bookmarks"))
	}
	if len(unsettled) > 0 {
		r.linef("Kept %s that may rest on it, and could not be proved again in time: --related drops such entries.", entryCount(len(unsettled)))
	}
	r.count("proofs", dropped.Proofs)
	r.count("estimates", dropped.Estimates)
	r.count("bookmarks", dropped.Bookmarks)
	r.count("doubtful", len(doubtful))
	r.count("unchecked", len(unsettled))
	return r, nil
}
