package solver

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/estimate"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/variation"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// evaluatorVersion changes with anything that would change an estimate.
func evaluatorVersion(rules game.Rules) uint64 { return nnue.ValueVersion(rules) + estimate.Revision }

// recallProof returns the stored proof of a position, and teaches it to the table.
func (j *job) recallProof(p *game.Position) (Proof, bool) {
	if j.solver.store == nil || p.Status() != game.Ongoing {
		return Proof{}, false
	}
	proof, ok := j.solver.store.Proof(*p)
	if _, err := variation.Follow(*p, proof.Line); err != nil {
		return Proof{}, false
	}
	if ok {
		j.lead.learn(p, proof)
	}
	return proof, ok
}

func (st *study) recallPosition() {
	proof, ok := st.recallProof(&st.position)
	if !ok {
		return
	}
	st.recalledResult = proof.Bounds.Result().Settled()
	if st.learn(proof.value()); len(proof.Line) == 0 {
		return
	}
	st.offerLine(st.option(proof.Line[0]), proof.Line, proof.Bounds)
}

func (st *study) recallMoves() {
	for i := range st.options {
		o := &st.options[i]
		next := st.position.After(o.move)
		if proof, ok := st.recallProof(&next); ok {
			o.bounds = o.bounds.Merge(proof.Bounds.OfMove())
			st.offerLine(o, append([]game.Move{o.move}, proof.Line...), proof.Bounds.OfMove())
		}
	}
}

// offerLine takes a stored line if it is complete.
func (st *study) offerLine(o *option, line []game.Move, provedFor Bounds) {
	if !o.hasLine() && provedFor.Result().Settled() && endsGame(st.position, line) {
		o.proved, o.provedFor = line, provedFor
	}
}

func (st *study) recallEstimate() {
	if st.solver.store == nil {
		return
	}
	stored, ok := st.solver.store.Estimate(st.position, evaluatorVersion(st.rules))
	if !ok {
		return
	}
	st.recalled, st.depth = stored, stored.Depth
	for _, m := range stored.Moves {
		if len(m.Line) == 0 {
			continue
		}
		if o := st.option(m.Line[0]); o != nil {
			o.expected, o.estimated = m.Expected, m.Line
		}
	}
}

// recalledEnough reports whether the store held the result, or a search as long as this one.
func (st *study) recalledEnough() bool {
	asLong := st.recalled.Depth > 0 && st.limits.Time > 0 && st.recalled.Time >= st.limits.Time
	return asLong || st.recalledResult && st.bounds().Result().Settled()
}
