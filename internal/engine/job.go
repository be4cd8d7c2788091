package engine

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
)

const (
	// pollNodes is how often a thread looks at the clock: about every 0.2 ms.
	pollNodes      = 512
	progressPeriod = 200 * time.Millisecond
	unlimited      = math.MaxUint64
)

// job is one call's limits, clock and threads. A call runs as a series of
// searches, each on the calling goroutine, which idle cores join.
type job struct {
	engine *Engine
	ctx    context.Context
	rules  game.Rules
	limits Limits
	lead   *thread
	// bookmark, if set, lets the exact searches be resumed.
	bookmark  *bookmark
	salt      uint64
	share     func(exact.SharedEntry)
	shareFrom float32
	outbox    outbox

	start time.Time
	// setUp is the time spent growing the table.
	setUp time.Duration
	nodes atomic.Uint64

	// progress, if set, is called on the calling goroutine in the middle of a search.
	progress     func()
	nextProgress time.Duration
}

func (e *Engine) newJob(ctx context.Context, rules game.Rules, limits Limits) *job {
	e.busy.Add(1)
	limits.Depth = min(limits.Depth, game.MaxPlies)
	if e.unagedNodes.Load() > e.table.Capacity()/4 {
		e.unagedNodes.Store(0)
		e.table.Age()
	}
	j := &job{engine: e, ctx: ctx, rules: rules, limits: limits, lead: e.takeThread(rules), start: time.Now(), nextProgress: progressPeriod}
	j.joinGroup()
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
	return j.ctx.Err() != nil || j.nodes.Load() >= j.nodeLimit() || j.limits.Time > 0 && time.Since(j.start) >= j.limits.Time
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

// search is one run of a task.
type search struct {
	*job
	// task does the work. Helpers, numbered from 1, are there to fill the table:
	// only what helper 0 finds is used.
	task func(t *thread, helper int)
	// proving is set for an exact search.
	proving bool
	until   uint64
	counted uint64

	helpers sync.WaitGroup
	started int
	// closed is set when any thread finishes, after which help is no use.
	closed atomic.Bool
}

// run runs the task for at most so many nodes.
func (j *job) run(nodes uint64, proving bool, task func(t *thread, helper int)) {
	spent := j.nodes.Load()
	s := &search{job: j, task: task, proving: proving, until: min(spent+min(nodes, unlimited-spent), j.nodeLimit())}
	j.lead.meter.Start(s.pollLead)
	task(j.lead, 0)
	s.closed.Store(true)
	s.helpers.Wait()
	j.nodes.Add(j.lead.meter.Nodes() - s.counted)
}

func (s *search) pollLead(nodes uint64) uint64 {
	total := s.nodes.Add(nodes - s.counted)
	s.counted = nodes
	if total >= s.until || s.over() {
		return 0
	}
	if nodes > 0 {
		s.growTable(total)
		for !s.closed.Load() && s.engine.takeCore() {
			s.started++
			helper := s.started
			s.helpers.Go(func() { s.help(helper) })
		}
		s.reportIfDue()
		if s.proving && s.bookmark != nil {
			s.bookmark.writeIfDue()
		}
	}
	return min(pollNodes, s.until-total)
}

func (j *job) reportIfDue() {
	if j.progress != nil && j.elapsed() >= j.nextProgress {
		j.nextProgress = j.elapsed() + progressPeriod
		j.progress()
	}
}

// growTable keeps a small table roomy, and a large one at least as large as the search.
func (j *job) growTable(nodes uint64) {
	const roomyUpTo = 1 << 20
	if before := time.Now(); j.engine.table.Grow(nodes + min(3*nodes, roomyUpTo)) {
		j.setUp += time.Since(before)
	}
}

func (s *search) help(helper int) {
	// Helpers poll more often, since the lead waits for them when it is done.
	const helperPollNodes = pollNodes / 4
	t := s.engine.takeThread(s.rules)
	defer s.engine.releaseThread(t)
	s.prepare(t)
	counted, yielded := uint64(0), false
	t.meter.Start(func(nodes uint64) uint64 {
		total := s.nodes.Add(nodes - counted)
		counted = nodes
		if yielded = s.engine.yieldCore(); yielded || s.closed.Load() || total >= s.until {
			return 0
		}
		return helperPollNodes
	})
	s.task(t, helper)
	s.nodes.Add(t.meter.Nodes() - counted)
	if !yielded {
		s.closed.Store(true)
		s.engine.busy.Add(-1)
	}
}
