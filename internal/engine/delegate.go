package engine

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Delegate answers questions in the engine's place, and is believed. It calls
// spend a few times a second with the nodes used since, and returns what it has
// once that reports false. If it leaves a question open otherwise, it must end
// the call's context, or it is asked again.
type Delegate func(p game.Position, q proved.Question, spend func(nodes uint64) bool) proved.Value

// WithDelegate returns a view of the engine that leaves every exact search to the delegate.
func (e *Engine) WithDelegate(delegate Delegate) *Engine {
	view := *e
	view.delegate = delegate
	return &view
}

func (j *job) askDelegate(p *game.Position, q proved.Question) proved.Value {
	v := j.engine.delegate(*p, q, func(nodes uint64) bool {
		j.nodes.Add(nodes)
		j.reportIfDue()
		return !j.over()
	})
	return j.lead.prover.Learn(p, q.Attacker, proofOf(v, 0).value())
}

// proofOf takes NoMove for a claim without a move behind it.
func proofOf(v proved.Value, nodes uint64) Proof {
	if v.Move == game.NoMove {
		return Proof{Bounds: v.Bounds, Nodes: nodes}
	}
	return Proof{Bounds: v.Bounds, Line: []game.Move{v.Move}, Nodes: nodes}
}

// Learn takes in what another engine proved of an ongoing position, and believes
// it. It goes to the store too, unless it took no nodes.
func (e *Engine) Learn(p game.Position, v proved.Value, nodes uint64) {
	// Without searches of its own, the table would never grow.
	const room = 1 << 18
	e.table.Grow(room)
	tried := false
	e.call(context.Background(), &p, Limits{}, func(j *job) {
		// What has been contradicted once is not believed again.
		if tried {
			return
		}
		tried = true
		proof := proofOf(v, nodes)
		if j.lead.learn(&p, proof); e.store != nil && nodes > 0 {
			j.save(&p, proof)
		}
	})
}
