package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// solve does the work of Engine.Solve: one question after another, each to its end.
func (r *root) solve() {
	want, everyMove := r.precision()
	r.allLines = everyMove
	if r.limits.Depth > 0 && want != winOrNot {
		r.holdsOut = proved.LossIn(r.limits.Depth + 1)
	}
	r.keepBookmark()
	// Asking the store about each move costs more than an easy endgame does.
	const easyNodes = 1000
	if !r.goalMet() && r.engine.store != nil && r.lead.prover.Forecast(&r.position, r.position.ToMove()).Nodes > easyNodes {
		r.recallMoves()
	}
	if !everyMove {
		for q, ok := r.toSolve(&r.position, r.bounds(), want); ok; q, ok = r.toSolve(&r.position, r.bounds(), want) {
			r.askPosition(q, unlimited)
		}
		return
	}
	for i := range r.moves {
		m := &r.moves[i]
		if m.excluded {
			continue
		}
		next := r.position.After(m.move)
		for q, ok := r.toSolveMove(&next, m, want); ok; q, ok = r.toSolveMove(&next, m, want) {
			r.askMove(m, q, unlimited)
		}
	}
}

func (r *root) toSolve(p *game.Position, b proved.Bounds, want precision) (proved.Question, bool) {
	return r.toSolveWithin(p, b, want, r.limits.Depth)
}

func (r *root) toSolveMove(next *game.Position, m *rootMove, want precision) (proved.Question, bool) {
	return r.toSolveWithin(next, m.bounds.AfterMove(), want, r.limits.Depth-1)
}

// toSolveWithin returns the next question, if there is one and time to ask it.
// The depth counts only under a depth limit.
func (r *root) toSolveWithin(p *game.Position, b proved.Bounds, want precision, depth int) (proved.Question, bool) {
	switch {
	case want.metBy(b) || r.over():
		return proved.Question{}, false
	case r.limits.Depth > 0:
		return nextQuestionWithin(p, b, want, depth)
	}
	return r.nextQuestion(p, b, want), true
}
