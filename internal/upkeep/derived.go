package upkeep

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// RelatedTime is how long Forget and Import search, unless the Keeper has a time.
const RelatedTime = 3 * time.Second

// proveRelated proves again the entries that may rest on the wrong ones, and on any
// that it refutes in turn. It returns those that it had no time for.
//
// A search passes what it has read up to any earlier position, but down only to the
// position's own moves.
func (a *audit) proveRelated(ctx context.Context, wrong []game.Position) ([]game.Position, error) {
	var doubtful []game.Position
	var parents []candidate
	seen := map[packed]bool{}
	for len(wrong)+len(parents) > 0 {
		for _, p := range wrong {
			seen[pack(p)] = true
			parents = append(parents, candidate{packed: pack(p), below: game.MaxPlies})
		}
		earlier, err := a.before(ctx, wrong)
		if err != nil {
			return nil, err
		}
		related := slices.DeleteFunc(append(a.after(parents), earlier...), func(c candidate) bool {
			known := seen[c.packed] || a.confirmed[c.packed]
			seen[c.packed] = true
			return known
		})
		refuted := len(a.refuted)
		if parents, err = a.prove(ctx, related); err != nil {
			return nil, err
		}
		for _, c := range parents {
			doubtful = append(doubtful, c.position())
		}
		wrong = positionsOf(a.refuted[refuted:])
	}
	return doubtful, ctx.Err()
}

// before returns the entries from which play may lead to one of the positions.
func (a *audit) before(ctx context.Context, positions []game.Position) ([]candidate, error) {
	if len(positions) == 0 {
		return nil, nil
	}
	var images variation.Images
	for _, p := range positions {
		images.Add(p)
	}
	return a.candidates(ctx, images.MayFollow)
}

func (a *audit) candidates(ctx context.Context, wanted func(*game.Position) bool) (found []candidate, err error) {
	var read atomic.Int64
	if start := time.Now(); a.Show != nil {
		defer a.Show(func() string {
			return render.Progress{Done: int(read.Load()), Noun: "proofs read", Fraction: -1, Elapsed: time.Since(start)}.String()
		})()
	}
	_, err = a.Store.Each(ctx, func(p game.Position, proof solver.Proof) error {
		read.Add(1)
		if wanted(&p) {
			found = append(found, candidate{packed: pack(p), below: 1, nodes: proof.Nodes})
		}
		return nil
	}, nil)
	return found, err
}

// after returns the entries that the parents' moves lead to.
func (a *audit) after(parents []candidate) (found []candidate) {
	for _, parent := range parents {
		if parent.below == 0 {
			continue
		}
		p := parent.position()
		for _, move := range p.Moves() {
			next := p.After(move)
			if proof, kept := a.Store.Proof(next); kept {
				found = append(found, candidate{packed: pack(next), below: parent.below - 1, nodes: proof.Nodes})
			}
		}
	}
	return found
}
