package solver

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/exact"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// worker is the memory that one thread searches with.
type worker struct {
	meter     effort.Meter
	estimator *estimate.Searcher
	prover    *exact.Prover
}

// checkpointNodes is the size from which a part of a proof goes to the store
// while the search runs. It is what an interruption can cost at each ply.
const checkpointNodes = 20_000

func (s *Solver) hire(rules game.Rules) *worker {
	w := s.takeIdle()
	if w == nil {
		w = s.newWorker()
	}
	w.estimator.Network, w.prover.Guide = nnue.Value(rules), nnue.Guide(rules)
	return w
}

func (s *Solver) newWorker() *worker {
	w := new(worker)
	w.estimator, w.prover = estimate.New(s.table, &w.meter), exact.New(s.table, &w.meter)
	if s.threads > 1 {
		w.estimator.Claims, w.prover.Claims = &s.claims, &s.claims
	}
	if s.store != nil {
		w.prover.KeepFrom = checkpointNodes
	}
	return w
}

// learn teaches a proof to the table.
func (w *worker) learn(p *game.Position, proof Proof) {
	for _, attacker := range [...]game.Side{game.X, game.O} {
		w.prover.Learn(p, attacker, proof.value())
	}
}

func (s *Solver) takeIdle() *worker {
	s.idleLock.Lock()
	defer s.idleLock.Unlock()
	if len(s.idle) == 0 {
		return nil
	}
	w := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return w
}

func (s *Solver) dismiss(w *worker) {
	s.idleLock.Lock()
	defer s.idleLock.Unlock()
	s.idle = append(s.idle, w)
}

// takeCore counts one more thread as busy, if a core is idle.
func (s *Solver) takeCore() bool {
	busy := s.busy.Load()
	return busy < s.threads && s.busy.CompareAndSwap(busy, busy+1)
}

// yieldCore counts one thread fewer as busy, if there are more than cores.
func (s *Solver) yieldCore() bool {
	busy := s.busy.Load()
	return busy > s.threads && s.busy.CompareAndSwap(busy, busy-1)
}
