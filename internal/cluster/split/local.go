package split

import (
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/solver"
)

func (s *Solver) engine() *engine.Engine { return (*engine.Engine)(s.Local) }

// delegating returns the local solver with all its exact searches left to the delegate.
func (s *Solver) delegating(delegate engine.Delegate) *solver.Solver {
	return (*solver.Solver)(s.engine().WithDelegate(delegate))
}

// Keep puts what a worker has proved into the store.
func (s *Solver) Keep(a solver.Analysis) {
	kept := engine.Analysis{Position: a.Position, Value: engine.Value{Bounds: between(a.Lower, a.Upper)}, Nodes: a.Nodes}
	for _, m := range a.Moves {
		kept.Moves = append(kept.Moves, engine.MoveValue{Move: m.Move, Value: engine.Value{Bounds: between(m.Lower, m.Upper)}, Line: m.Line})
	}
	s.engine().Keep(kept)
}

func between(lower, upper solver.Score) proved.Bounds {
	return proved.Bounds{Lower: proved.Score(lower), Upper: proved.Score(upper)}
}
