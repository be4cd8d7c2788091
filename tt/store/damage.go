package store

import (
	"fmt"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

// Damage is a part of a store that cannot be used. Warnings of damage wrap it.
type Damage struct { //nolint:errname // It is first of all a finding of Check.
	// File is a path within the store's directory. It is empty for an entry that
	// was read as written but is wrong in itself.
	File string
	// Position is that entry's position, if it has a legal one.
	Position *game.Position
	Reason   string
}

func (d Damage) Error() string {
	if d.File == "" {
		return "an entry: " + d.Reason
	}
	return d.File + ": " + d.Reason
}

func entryDamage(r record, reason string) Damage {
	damage := Damage{Reason: reason}
	if p, err := r.position(); err == nil {
		damage.Position = &p
	}
	return damage
}

// describe puts bounds in words, with the scores that tell close ones apart.
func describe(bounds solver.Bounds) string {
	if plies, ok := bounds.Plies(); ok {
		return fmt.Sprintf("%s in %d plies", bounds.Result(), plies)
	}
	if bounds.Exact() {
		return bounds.Result().String()
	}
	return fmt.Sprintf("%s (scores %d to %d)", bounds.Result(), bounds.Lower, bounds.Upper)
}
