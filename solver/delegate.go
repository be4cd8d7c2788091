package solver

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Delegate answers questions in the solver's place, and is believed. It calls
// spend a few times a second with the nodes used since, and returns what it has
// once that reports false. If it leaves a question open otherwise, it must end
// the call's context, or it is asked again.
type Delegate func(p game.Position, q Question, spend func(nodes uint64) bool) Step

// SolveWith is Solve with every search left to the delegate.
func (s *Solver) SolveWith(ctx context.Context, p game.Position, r Request, delegate Delegate) Analysis {
	return s.analyse(ctx, p, r, func(st *study) {
		st.delegate = delegate
		st.solve()
	})
}

func (j *job) askDelegate(p *game.Position, q Question) proved.Value {
	step := j.delegate(*p, q, func(nodes uint64) bool {
		j.nodes.Add(nodes)
		j.reportIfDue()
		return !j.over()
	})
	return j.lead.prover.Learn(p, q.Attacker, step.proof(0).value())
}

func (s Step) proof(nodes uint64) Proof {
	if s.Move == game.NoMove {
		return Proof{Bounds: s.Bounds, Nodes: nodes}
	}
	return Proof{Bounds: s.Bounds, Line: []game.Move{s.Move}, Nodes: nodes}
}

// Learn takes in what another solver proved of an ongoing position, and believes
// it. It goes to the store too, unless it took no nodes.
func (s *Solver) Learn(p game.Position, step Step, nodes uint64) {
	// Without searches of its own, the table would never grow.
	const roomForLessons = 1 << 18
	s.table.Grow(roomForLessons)
	w := s.hire(p.Rules())
	defer s.dismiss(w)
	w.prover.Salt = 0
	proof := step.proof(nodes)
	w.learn(&p, proof)
	if s.store != nil && nodes > 0 {
		s.store.SaveProof(p, proof)
	}
}
