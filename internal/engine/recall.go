package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// evaluatorVersion changes with anything that would change an estimate.
func evaluatorVersion(rules game.Rules) uint64 { return nnue.ValueVersion(rules) + estimate.Revision }

// recallProof returns the stored proof of a position, and teaches it to the table.
func (j *job) recallProof(p *game.Position) (Proof, bool) {
	if j.engine.store == nil || p.Status() != game.Ongoing {
		return Proof{}, false
	}
	proof, ok := j.lookUp(p)
	if ok {
		j.lead.learn(p, proof)
	}
	return proof, ok
}

func (r *root) recallPosition() {
	proof, ok := r.recallProof(&r.position)
	if !ok {
		return
	}
	r.recalledResult = proof.Bounds.Result().Settled()
	if r.learn(proof.value()); len(proof.Line) == 0 {
		return
	}
	r.offerLine(r.find(proof.Line[0]), proof.Line, proof.Bounds)
}

func (r *root) recallMoves() {
	for i := range r.moves {
		m := &r.moves[i]
		next := r.position.After(m.move)
		if proof, ok := r.recallProof(&next); ok {
			r.learnAfter(m, proof.Bounds)
			r.offerLine(m, append([]game.Move{m.move}, proof.Line...), proof.Bounds.OfMove())
		}
	}
}

// offerLine takes a stored line if it ends as its proof says.
func (r *root) offerLine(m *rootMove, line []game.Move, provedFor proved.Bounds) {
	if m.hasLine() || !provedFor.Result().Settled() {
		return
	}
	if _, agrees := provedFor.EndsAsProved(r.position, line); agrees {
		m.provedLine, m.provedFor = line, provedFor
	}
}

func (r *root) recallEstimate() {
	if r.engine.store == nil {
		return
	}
	stored, ok := r.engine.store.Estimate(r.position, evaluatorVersion(r.position.Rules()))
	if ok {
		r.recalled = stored
		r.adopt(stored)
	}
}

// adopt gives the moves the estimates of an earlier search.
func (r *root) adopt(earlier Estimate) {
	r.depth = earlier.Depth
	for _, kept := range earlier.Moves {
		if len(kept.Line) == 0 {
			continue
		}
		if m := r.find(kept.Line[0]); m != nil {
			m.expected, m.estimated = kept.Expected, kept.Line
		}
	}
}

// estimateBesideCertificate gives a short search to the moves that a certificate
// says nothing of, unless the store had one.
func (r *root) estimateBesideCertificate() {
	const nodes = 100_000
	if _, certified := r.engine.store.CertifiedProof(r.position); certified && r.recalled.Depth == 0 {
		newEstimator(r).deepenTo(nodes)
	}
}

// recalledEnough reports whether the store held the result, or a search as long as this one.
func (r *root) recalledEnough() bool {
	asLong := r.recalled.Depth > 0 && r.limits.Time > 0 && r.recalled.Time >= r.limits.Time
	return asLong || r.recalledResult && r.bounds().Result().Settled()
}
