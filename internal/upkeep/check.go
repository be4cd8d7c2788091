package upkeep

import (
	"context"
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

// Compact rewrites the store in the least room.
func (k *Keeper) Compact(ctx context.Context) (*Report, error) {
	dropped, err := k.Store.Compact(ctx)
	if err != nil {
		return nil, err
	}
	stats, err := k.Store.Stats(ctx)
	if err != nil {
		return nil, err
	}
	r := k.statsReport(stats)
	r.damage("Dropped", dropped)
	r.linef("Compacted: %s in %s.", entryCount(stats.Entries()), size(stats.Bytes))
	return r, nil
}

// Check says what a check does besides reading every entry.
type Check struct {
	// Prove searches for every proof again, and Repair drops what is damaged or false.
	Prove, Repair bool
}

// checkup is a check under way.
type checkup struct {
	*audit
	Check
	stats               store.Stats
	damage              []store.Damage
	unchecked, doubtful int
	repaired            bool
}

// Check finds what is wrong with the store. If the context ends while it is proving,
// it reports what it has found, and repairs nothing.
func (k *Keeper) Check(ctx context.Context, check Check) (_ *Report, err error) {
	c := checkup{audit: k.newAudit(noLimit), Check: check}
	if c.stats, c.damage, err = k.Store.Check(ctx); err != nil {
		return nil, err
	}
	if check.Prove {
		err = c.proveAll(ctx)
	}
	if err == nil && check.Repair && len(c.damage)+len(c.refuted) > 0 && ctx.Err() == nil {
		err = c.repair(ctx)
	}
	if err != nil {
		return nil, err
	}
	return c.report(), nil
}

func (c *checkup) proveAll(ctx context.Context) error {
	all, err := c.candidates(ctx, func(*game.Position) bool { return true })
	if err == nil {
		all, err = c.prove(ctx, all)
	}
	c.unchecked = len(all)
	return err
}

func (c *checkup) repair(ctx context.Context) (err error) {
	wrong := append(positionsOf(c.refuted), c.disputed()...)
	var doubtful []game.Position
	if c.unchecked > 0 {
		if doubtful, err = c.proveRelated(ctx, wrong); err != nil {
			return err
		}
	}
	if _, err := c.Store.Forget(ctx, append(wrong, doubtful...)...); err != nil {
		return err
	}
	if len(c.damage) > 0 {
		if _, err := c.Store.Compact(ctx); err != nil {
			return err
		}
	}
	c.repaired, c.doubtful, c.unchecked = true, len(doubtful), max(c.unchecked-len(doubtful), 0)
	c.stats, err = c.Store.Stats(ctx)
	return err
}

// disputed returns the positions whose proofs contradict each other.
func (c *checkup) disputed() (positions []game.Position) {
	for _, d := range c.damage {
		if d.Position != nil {
			if _, agreed := c.Store.Proof(*d.Position); !agreed && len(c.Store.Claims(*d.Position)) > 1 {
				positions = append(positions, *d.Position)
			}
		}
	}
	return positions
}

func (c *checkup) report() *Report {
	r := c.statsReport(c.stats)
	damaged, untrue := "Damaged", "False"
	if c.repaired {
		damaged, untrue = "Dropped", "Dropped"
	}
	r.damage(damaged, c.damage)
	r.field(func(record *render.Record) { record.Raw("repaired", fmt.Append(nil, c.repaired)) })
	if c.Prove {
		r.falsehoods(untrue, "false", c.refuted)
		r.doubtful(c.doubtful)
		r.count("confirmed", len(c.confirmed))
		r.count("unchecked", c.unchecked)
		r.linef("Proved again: %s confirmed, %s false, %s not checked in time.", render.Count(len(c.confirmed)), render.Count(len(c.refuted)), render.Count(c.unchecked))
	}
	switch entries := entryCount(c.stats.Entries()); {
	case c.repaired:
		r.linef("Repaired, keeping %s.", entries)
	case len(c.damage) > 0:
		r.linef("Intact: %s.", entries)
		r.Failure = fmt.Errorf("store %s is damaged: --repair drops the damage and keeps the rest", c.Dir)
	case len(c.refuted) > 0:
		r.Failure = fmt.Errorf("store %s holds false proofs: --prove --repair drops them", c.Dir)
	default:
		r.linef("Checked %s: no damage.", entries)
	}
	return r
}
