package engine

import (
	"time"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// keep stores what a costly search found. A second try is always stored, since a
// store withdraws the records that it contradicts.
func (r *root) keep(a Analysis) {
	if r.engine.store == nil || r.inGroup() || r.void() {
		return
	}
	if time.Since(r.start) >= r.engine.thresholds.Costly && a.Nodes > 0 || !r.firstTry.IsZero() {
		a.proofs(func(p game.Position, proof Proof) { r.save(&p, proof) })
		r.keepEstimate()
	}
}

func (r *root) keepEstimate() {
	if !r.estimatesAll || r.restricted || r.bookNodes > 0 {
		return
	}
	kept := Estimate{Depth: r.depth, Nodes: r.nodes.Load(), Time: max(time.Since(r.start), r.recalled.Time)}
	for i := range r.moves {
		m := &r.moves[i]
		kept.Moves = append(kept.Moves, MoveEstimate{Line: m.estimatedLine(), Expected: m.expected})
	}
	r.engine.store.SaveEstimate(r.position, evaluatorVersion(r.position.Rules()), kept)
}

// Keep puts what an analysis proves into the store, and believes it. An engine keeps
// its own costly analyses by itself: this is for another's.
func (e *Engine) Keep(a Analysis) {
	if e.store != nil && len(a.Moves) > 0 {
		a.proofs(e.store.SaveProof)
	}
}

// proofs gives what the analysis proves of the position, and of those one move on.
func (a *Analysis) proofs(give func(game.Position, Proof)) {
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
		if ownProof && m.Result() != proved.Unknown && next.Status() == game.Ongoing {
			give(next, proofAfter(m.Bounds, line, a.Nodes/uint64(len(a.Moves))))
		}
	}
	if a.Result() != proved.Unknown {
		give(a.Position, proof)
	}
}

// proofAfter turns the bounds and the line of a move into a proof of the position
// that it leads to.
func proofAfter(b proved.Bounds, line []game.Move, nodes uint64) Proof {
	proof := Proof{Bounds: b.AfterMove(), Line: line[1:], Nodes: nodes}
	if b.Lower > 0 && !b.Exact() && len(proof.Line) > 0 {
		// The loser's reply only looks stubborn, and need not reach a lower bound.
		proof.Bounds.Lower = proved.Lowest
	}
	return proof
}
