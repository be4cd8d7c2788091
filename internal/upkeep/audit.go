package upkeep

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// An entry's nodes are only a hint of its cost: it may have been found with help, or
// be false. So it gets a turn by that hint, and a longer one after all the others.
const (
	leastTurn   = 200 * time.Millisecond
	turnPerNode = 10 * time.Microsecond
	turnGrowth  = 8

	noLimit = time.Duration(math.MaxInt64 / 2)
)

// packed is a position in the mirror image that the store keeps, small enough to hold millions.
type packed [game.BinarySize]byte

func pack(p game.Position) (data packed) {
	canonical, _ := p.Canonical()
	_, _ = canonical.AppendBinary(data[:0])
	return data
}

func (data packed) position() (p game.Position) {
	_ = p.UnmarshalBinary(data[:])
	return p
}

// A candidate is a stored proof that is to be proved again.
type candidate struct {
	packed
	// below is how many plies of entries after it are in doubt, unless it is confirmed.
	below uint8
	nodes uint64
}

// A falsehood is a stored proof that is wrong.
type falsehood struct {
	position game.Position
	stored   solver.Bounds
	reason   string
}

// An audit proves entries again, within one budget of time.
type audit struct {
	*Keeper
	engine    *solver.Solver
	timeLeft  time.Duration
	confirmed map[packed]bool
	refuted   []falsehood
	// named holds the mirror images in which the user knows positions.
	named map[packed]game.Position
}

func (k *Keeper) newAudit(defaultTime time.Duration) *audit {
	return &audit{Keeper: k, timeLeft: cmp.Or(k.Time, defaultTime), confirmed: map[packed]bool{}, named: map[packed]game.Position{}}
}

func (a *audit) position(at packed) game.Position {
	if p, named := a.named[at]; named {
		return p
	}
	return at.position()
}

// prove takes the candidates cheapest first, and returns those that it did not settle.
func (a *audit) prove(ctx context.Context, open []candidate) (unsettled []candidate, err error) {
	if a.engine == nil && len(open) > 0 {
		if a.engine, err = a.Solver(); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(open, func(a, b candidate) int { return cmp.Compare(a.nodes, b.nodes) })
	bar := newBar(open, a.timeLeft)
	if a.Show != nil && len(open) > 0 {
		defer a.Show(bar.text)()
	}
	ctx, cancel := context.WithTimeout(ctx, a.timeLeft)
	defer cancel()
	defer func() { a.timeLeft -= time.Since(bar.start) }()
	for patience := 1.0; len(open) > 0 && ctx.Err() == nil; patience *= turnGrowth {
		open = slices.DeleteFunc(open, func(c candidate) bool {
			turn := patience * (float64(leastTurn) + float64(c.nodes)*float64(turnPerNode))
			settled := ctx.Err() == nil && a.settle(ctx, c, time.Duration(min(turn, float64(noLimit))))
			if settled {
				bar.advance(c)
			}
			return settled
		})
	}
	return open, nil
}

// settle reports whether the entry was confirmed or refuted in its turn, or is gone.
func (a *audit) settle(ctx context.Context, c candidate, turn time.Duration) bool {
	p := a.position(c.packed)
	proof, kept := a.Store.Proof(p)
	if !kept {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, turn)
	defer cancel()
	switch reason := refute(ctx, a.engine, p, proof); {
	case reason == "":
		a.confirmed[c.packed] = true
	case ctx.Err() == nil:
		a.refuted = append(a.refuted, falsehood{p, proof.Bounds, reason})
	default:
		return false
	}
	return true
}

func positionsOf(found []falsehood) []game.Position {
	positions := make([]game.Position, len(found))
	for i, f := range found {
		positions[i] = f.position
	}
	return positions
}
