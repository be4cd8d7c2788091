package engine

import (
	"sync"
	"sync/atomic"
)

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
	j.lead.prover.Helped = false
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
			s.lead.prover.Helped = true
			helper := s.started
			s.helpers.Go(func() { s.help(helper) })
		}
		s.reportIfDue()
		if s.proving && s.bookmark != nil {
			s.bookmark.writeIfDue()
		}
	}
	return min(s.engine.thresholds.PollNodes, s.until-total)
}

func (s *search) help(helper int) {
	// Helpers poll more often, since the lead waits for them when it is done.
	helperPollNodes := max(s.engine.thresholds.PollNodes/4, 1)
	t := s.engine.takeThread(s.searched.Rules())
	defer s.engine.releaseThread(t)
	s.prepare(t)
	// Each step of learning takes rows out of the other cores' caches, so only a few share them.
	const mostSharing = 4
	if helper < mostSharing {
		t.prover.Lead = s.lead.prover
		defer func() { t.prover.Lead = nil }()
	}
	if helper%2 == 1 {
		t.estimator.Lead = s.lead.estimator
		defer func() { t.estimator.Lead = nil }()
	}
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
