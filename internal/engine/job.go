package engine

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
)

const (
	usualProgressPeriod = 200 * time.Millisecond
	unlimited           = math.MaxUint64
)

// job is one call's limits, clock and threads. A call runs as a series of
// searches, each on the calling goroutine, which idle cores join.
type job struct {
	engine *Engine
	ctx    context.Context
	// searched is the position that the call is about.
	searched game.Position
	limits   Limits
	lead     *thread
	epoch    *epoch
	ledger   ledger
	// bookmark, if set, lets the exact searches be resumed.
	bookmark *bookmark
	outbox   outbox

	start time.Time
	// firstTry, if set, is the start of the job that this one does again.
	firstTry time.Time
	// setUp is the time spent growing the table.
	setUp time.Duration
	nodes atomic.Uint64

	// progress, if set, is called on the calling goroutine in the middle of a search.
	progress                     func()
	nextProgress, progressPeriod time.Duration
}

func (e *Engine) newJob(ctx context.Context, ep *epoch, p *game.Position, limits Limits) *job {
	e.busy.Add(1)
	limits.Depth = min(limits.Depth, game.MaxPlies)
	if e.unagedNodes.Load() > e.table.Capacity()/4 {
		e.unagedNodes.Store(0)
		e.table.Age()
	}
	j := &job{engine: e, ctx: ctx, epoch: ep, searched: *p, limits: limits, lead: e.takeThread(p.Rules()), start: time.Now()}
	j.outbox.send = e.group.Send
	j.prepare(j.lead)
	return j
}

func (j *job) finish() {
	j.outbox.flush()
	j.engine.unagedNodes.Add(j.nodes.Load())
	j.engine.releaseThread(j.lead)
	j.engine.busy.Add(-1)
}

// elapsed is the time spent searching.
func (j *job) elapsed() time.Duration { return time.Since(j.start) - j.setUp }

func (j *job) nodeLimit() uint64 {
	if j.limits.Nodes == 0 {
		return unlimited
	}
	return j.limits.Nodes
}

// over reports whether the call has to return.
func (j *job) over() bool {
	return j.void() || j.ctx.Err() != nil || j.nodes.Load() >= j.nodeLimit() || j.limits.Time > 0 && time.Since(j.start) >= j.limits.Time
}

// overtime lifts the limits, so that the lines of what is proved can be drawn.
// They come from the table, and only what it has lost needs searching again. A
// call that was cancelled gets a few seconds for that.
func (j *job) overtime() {
	const fewSeconds = 3_000_000
	nodes := max(j.nodes.Load(), 10*fewSeconds)
	if j.ctx.Err() != nil {
		j.ctx, nodes = context.WithoutCancel(j.ctx), fewSeconds
	}
	j.limits, j.progress = Limits{Nodes: j.nodes.Load() + nodes}, nil
}

func (j *job) reportIfDue() {
	if j.progress != nil && j.elapsed() >= j.nextProgress {
		j.nextProgress = j.elapsed() + j.progressPeriod
		j.progress()
	}
}

// growTable gives the table an entry for every few nodes. The cheap ones that it forgets cost
// less to search again than a larger table would in waiting for memory.
func (j *job) growTable(nodes uint64) {
	const nodesPerEntry = 3
	if before := time.Now(); j.engine.table.Grow(nodes / nodesPerEntry) {
		j.setUp += time.Since(before)
	}
}
