package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// thread is the memory that one thread searches with.
type thread struct {
	meter     effort.Meter
	estimator *estimate.Searcher
	prover    *exact.Prover
	// job and group are the last that the thread worked for.
	job   *job
	group string
}

func (e *Engine) takeThread(rules game.Rules) *thread {
	t := e.takeIdle()
	if t == nil {
		t = e.newThread()
	}
	t.estimator.Network, t.prover.Guide, t.prover.LengthGuide = nnue.Value(rules), nnue.Guide(rules), nnue.LengthGuide(rules)
	return t
}

func (e *Engine) newThread() *thread {
	// A smaller proof would not repay the copy of its guide, or has taught its sprinter too little.
	const tunedFrom, sprintedFrom = 4000, 120
	t := new(thread)
	t.estimator, t.prover = estimate.New(e.table, e.memo, &t.meter), exact.New(e.table, &t.meter)
	t.estimator.Playing = true
	t.prover.TuneFrom, t.prover.SprintFrom, t.prover.CorrectionBytes = tunedFrom, sprintedFrom, e.correctionBytes
	if e.threads > 1 {
		t.estimator.Claims, t.prover.Claims = &e.claims, &e.claims
	}
	if e.store != nil {
		t.prover.KeepFrom = float32(e.thresholds.CheckpointNodes)
	}
	return t
}

// prepare sets a thread up for the job.
func (j *job) prepare(t *thread) {
	group, prover := &j.engine.group, t.prover
	// The jobs of a group are parts of one proof, so what the guides learn in one serves the next.
	if t.job != j && (group.Name == "" || group.Name != t.group) {
		prover.Forget()
	}
	t.job, t.group = j, group.Name
	prover.Salt, prover.Contradicted = j.engine.saltOf(group.Name, j.epoch), j.contradict
	if prover.Share, prover.ShareFrom = nil, float32(group.From); group.Send != nil {
		prover.Share = j.outbox.add
	}
	if j.engine.store != nil {
		prover.Archive = archive{j}
	}
}

// learn teaches a proof to the table.
func (t *thread) learn(p *game.Position, proof Proof) {
	for _, attacker := range [...]game.Side{game.X, game.O} {
		t.prover.Learn(p, attacker, proof.value())
	}
}

func (e *Engine) takeIdle() *thread {
	e.idleLock.Lock()
	defer e.idleLock.Unlock()
	if len(e.idle) == 0 {
		return nil
	}
	t := e.idle[len(e.idle)-1]
	e.idle = e.idle[:len(e.idle)-1]
	return t
}

func (e *Engine) releaseThread(t *thread) {
	e.idleLock.Lock()
	defer e.idleLock.Unlock()
	e.idle = append(e.idle, t)
}

// takeCore counts one more thread as busy, if a core is idle.
func (e *Engine) takeCore() bool {
	busy := e.busy.Load()
	return busy < e.threads && e.busy.CompareAndSwap(busy, busy+1)
}

// yieldCore counts one thread fewer as busy, if there are more than cores.
func (e *Engine) yieldCore() bool {
	busy := e.busy.Load()
	return busy > e.threads && e.busy.CompareAndSwap(busy, busy-1)
}
