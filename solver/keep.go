package solver

import (
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// keep stores what a costly search found.
func (st *study) keep(a Analysis) {
	if st.solver.store != nil && !st.inClass() && time.Since(st.start) >= st.solver.costly && a.Nodes > 0 {
		st.solver.Keep(a)
		st.keepEstimate()
	}
}

func (st *study) keepEstimate() {
	if !st.estimatesAll {
		return
	}
	kept := Estimate{Depth: st.depth, Nodes: st.nodes.Load(), Time: max(time.Since(st.start), st.recalled.Time)}
	for i := range st.options {
		o := &st.options[i]
		kept.Moves = append(kept.Moves, MoveEstimate{Line: o.estimatedLine(), Expected: o.expected})
	}
	st.solver.store.SaveEstimate(st.position, evaluatorVersion(st.rules), kept)
}

// Keep puts what an analysis proves into the store, and believes it. A solver keeps
// its own costly analyses by itself: this is for another solver's.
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
	proof := Proof{Bounds: b.AfterMove(), Line: line[1:], Nodes: nodes}
	if b.Lower > 0 && !b.Exact() && len(proof.Line) > 0 {
		// The loser's reply only looks stubborn, and need not reach a lower bound.
		proof.Bounds.Lower = proved.Lowest
	}
	return proof
}
