package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
)

// maxWarnings keeps a badly damaged store from flooding the screen.
const maxWarnings = 8

// warnings passes each trouble on once.
type warnings struct {
	dir  string
	warn func(error)
	// unwritable is set from a failed write until the next that succeeds.
	unwritable atomic.Bool

	warnMu sync.Mutex
	told   map[string]int // by message, and by format
}

func (w *warnings) warnf(format string, args ...any) {
	if w.warn == nil {
		return
	}
	err := fmt.Errorf("store %s %w", w.dir, fmt.Errorf(format, args...))
	w.warnMu.Lock()
	defer w.warnMu.Unlock()
	if w.told[err.Error()] > 0 || w.told[format] >= maxWarnings {
		return
	}
	if w.told == nil {
		w.told = map[string]int{}
	}
	w.told[err.Error()]++
	w.told[format]++
	w.warn(err)
}

func (w *warnings) warnOfDamage(damage Damage) {
	w.warnf("is damaged (%w); \"uttt-analyze store check --repair\" saves the rest", damage)
}

func (w *warnings) warnOfLoss(damage Damage) {
	w.warnf("has dropped a damaged part (%s)", damage)
}

// warnUnmerged passes over an interruption, which loses nothing.
func (w *warnings) warnUnmerged(err error) {
	if !errors.Is(err, context.Canceled) {
		w.warnf("cannot be compacted: %w", cause(err))
	}
}

func (w *warnings) warnUnwritable(err error) {
	w.unwritable.Store(true)
	w.warnf("cannot be written, so new results stay in memory: %w", cause(err))
}
