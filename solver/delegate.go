package solver

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/exact"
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

func (j *job) askDelegate(p *game.Position, q question) exact.Span {
	step := j.delegate(*p, Question{q.attacker, q.plies}, func(nodes uint64) bool {
		j.nodes.Add(nodes)
		if j.progress != nil && j.elapsed() >= j.nextProgress {
			j.nextProgress = j.elapsed() + progressPeriod
			j.progress()
		}
		return !j.over()
	})
	return j.lead.prover.Learn(p, q.attacker, spanOf(step.proof(0), q.attacker == p.ToMove()))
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
	proof := step.proof(nodes)
	for _, attacker := range [...]game.Side{game.X, game.O} {
		w.prover.Learn(&p, attacker, spanOf(proof, attacker == p.ToMove()))
	}
	if s.store != nil && nodes > 0 {
		s.store.SaveProof(p, proof)
	}
}

// Keep puts what another solver's analysis proves into the store, and believes it.
func (s *Solver) Keep(a Analysis) {
	if s.store == nil || len(a.Moves) == 0 {
		return
	}
	proof := Proof{Bounds: a.Bounds, Nodes: a.Nodes}
	for _, m := range a.Moves {
		line := []game.Move{m.Move}
		if m.Result().Settled() {
			line = m.Line
		}
		if m.Lower == a.Lower && proof.Line == nil {
			if proof.Line = line; m.Result() != a.Result() || a.Exact() && !m.Exact() {
				proof.Line = line[:1]
			}
		}
		// A move that is known only by the position's upper bound adds nothing.
		next, ownProof := a.Position.After(m.Move), m.Upper < a.Upper || m.Lower >= 0 || m.Exact()
		if ownProof && m.Result() != Unknown && next.Status() == game.Ongoing {
			s.store.SaveProof(next, proofAfter(m.Bounds, line, a.Nodes/uint64(len(a.Moves))))
		}
	}
	if a.Result() != Unknown {
		s.store.SaveProof(a.Position, proof)
	}
}

// proofAfter turns the bounds and the line of a move into a proof of the position
// that it leads to.
func proofAfter(b Bounds, line []game.Move, nodes uint64) Proof {
	proof := Proof{Bounds: b.afterMove(), Line: line[1:], Nodes: nodes}
	if b.Lower > 0 && !b.Exact() && len(proof.Line) > 0 {
		// The loser's reply only looks stubborn, and need not reach a lower bound.
		proof.Bounds.Lower = -topScore
	}
	return proof
}
