package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/uttt-analyze/uttt-analyze/internal/render"
	"github.com/uttt-analyze/uttt-analyze/notation"
	"github.com/uttt-analyze/uttt-analyze/tt/store"
)

func runStoreCheck(in *invocation) error {
	s, err := in.tendExistingStore(in.warnUnlessDamage)
	if err != nil {
		return err
	}
	stats, damage, err := s.Check(in.ctx)
	repaired := err == nil && len(damage) > 0 && in.flags.Bool("repair")
	if repaired {
		stats, _, err = in.compactStore(s)
	}
	if err != nil {
		return err
	}
	err = in.printStoreResult(s, stats, checkText(stats, damage, repaired), func(record *render.Record) {
		addDamage(record, "damaged", damage)
		record.Raw("repaired", fmt.Append(nil, repaired))
	})
	if err == nil && len(damage) > 0 && !repaired {
		return fmt.Errorf("store %s is damaged: --repair drops the damage and keeps the rest", s.dir)
	}
	return err
}

// warnUnlessDamage is for the commands that list the damage themselves.
func (in *invocation) warnUnlessDamage(err error) {
	if !errors.As(err, new(store.Damage)) {
		in.warnOfStore(err)
	}
}

func checkText(stats store.Stats, damage []store.Damage, repaired bool) string {
	switch {
	case len(damage) == 0:
		return fmt.Sprintf("Checked %s: no damage.\n", entryCount(stats.Entries()))
	case repaired:
		return damageLines("Dropped", damage) + fmt.Sprintf("Repaired, keeping %s.\n", entryCount(stats.Entries()))
	}
	return damageLines("Damaged", damage) + fmt.Sprintf("Intact: %s.\n", entryCount(stats.Entries()))
}

func damageLines(label string, damage []store.Damage) string {
	var lines strings.Builder
	for _, d := range damage {
		if d.Position != nil {
			fmt.Fprintf(&lines, "%s: %s: %s\n", label, notation.FormatPosition(*d.Position), d.Reason)
		} else {
			fmt.Fprintf(&lines, "%s: %v\n", label, d)
		}
	}
	return lines.String()
}

func addDamage(record *render.Record, name string, damage []store.Damage) {
	record.Objects(name, len(damage), func(i int) {
		if damage[i].File != "" {
			record.String("file", damage[i].File)
		}
		if damage[i].Position != nil {
			record.String("position", notation.FormatPosition(*damage[i].Position))
		}
		record.String("reason", damage[i].Reason)
	})
}

func (in *invocation) compactStore(s tendedStore) (store.Stats, []store.Damage, error) {
	dropped, err := s.Compact(in.ctx)
	if err != nil {
		return store.Stats{}, nil, err
	}
	stats, err := s.Stats(in.ctx)
	return stats, dropped, err
}

func runStoreCompact(in *invocation) error {
	s, err := in.tendExistingStore(in.warnUnlessDamage)
	if err != nil {
		return err
	}
	stats, dropped, err := in.compactStore(s)
	if err != nil {
		return err
	}
	text := damageLines("Dropped", dropped) + fmt.Sprintf("Compacted: %s in %s.\n", entryCount(stats.Entries()), storeSize(stats.Bytes))
	return in.printStoreResult(s, stats, text, func(record *render.Record) { addDamage(record, "damaged", dropped) })
}
