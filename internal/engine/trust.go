package engine

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Searches are sound, but they believe what they are given: stored records,
// bookmarks, shared entries and delegates. If one of those is false, bounds may
// cross, anywhere and at any time, and nobody can tell which it was. So all that
// was found until then is given up, and the calls under way start again.

// epoch is the time between two contradictions.
type epoch struct {
	// salt goes into the keys of the exact searches, which so cannot see what an
	// earlier epoch left in the table. The first epoch's is 0.
	salt uint64
	// distrustsStore leaves the store's proofs unread, but for the certified ones.
	distrustsStore bool
	// recalled is set once something from the store may be in the table.
	recalled atomic.Bool
	// void is set by the contradiction that ends the epoch.
	void atomic.Bool
}

// Observer is as solver.Observer.
type Observer interface {
	Contradicted(searched, at game.Position)
	Resumed(p game.Position, nodes uint64)
}

// Contradict gives up all that is in the table, and the store if it had a part in
// that, for a caller who has found that they clash with a proof of the position.
func (e *Engine) Contradict(p game.Position) { e.end(e.epoch.Load(), p, p) }

func (e *Engine) end(old *epoch, searched, at game.Position) {
	e.epoch.CompareAndSwap(old, &epoch{salt: rand.Uint64(), distrustsStore: old.distrustsStore || old.recalled.Load()})
	if old.void.CompareAndSwap(false, true) && e.observer != nil {
		e.observer.Contradicted(searched, at)
	}
}

func (j *job) contradict(p *game.Position) { j.engine.end(j.epoch, j.searched, *p) }

// void reports whether what the job has found means nothing.
func (j *job) void() bool { return j.epoch.void.Load() }

// call does the work, and does it again if a contradiction voids it. The last
// try believes nothing that it has not proved itself.
func (e *Engine) call(ctx context.Context, p *game.Position, limits Limits, work func(*job)) {
	first := time.Now()
	if e.try(ctx, e.epoch.Load(), p, limits, time.Time{}, work) || e.try(ctx, e.epoch.Load(), p, limits, first, work) {
		return
	}
	alone := &Engine{core: e.core, group: Group{Name: e.group.Name}}
	if !alone.try(ctx, &epoch{salt: rand.Uint64(), distrustsStore: true}, p, limits, first, work) {
		panic("the exact searches contradict themselves")
	}
}

func (e *Engine) try(ctx context.Context, ep *epoch, p *game.Position, limits Limits, firstTry time.Time, work func(*job)) bool {
	j := e.newJob(ctx, ep, p, limits)
	defer j.finish()
	j.firstTry = firstTry
	work(j)
	if j.void() {
		j.bookmark.drop()
		return false
	}
	j.release()
	return true
}
