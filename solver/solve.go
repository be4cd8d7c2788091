package solver

import "github.com/uttt-analyze/uttt-analyze/game"

// solve does the work of Solver.Solve: one question after another, each to its end.
func (st *study) solve() {
	want, everyMove := st.request.Goal.precision()
	st.allLines = everyMove
	st.keepBookmark(st.position)
	// Asking the store about each move costs more than an easy endgame does.
	const easyNodes = 1000
	if !st.goalMet() && st.solver.store != nil && st.lead.prover.Forecast(&st.position, st.position.ToMove()).Nodes > easyNodes {
		st.recallMoves()
	}
	if !everyMove {
		for q, ok := st.toSolve(&st.position, st.bounds(), want); ok; q, ok = st.toSolve(&st.position, st.bounds(), want) {
			st.askPosition(q, unlimited)
		}
		return
	}
	for i := range st.options {
		o := &st.options[i]
		next := st.position.After(o.move)
		for q, ok := st.toSolveMove(&next, o, want); ok; q, ok = st.toSolveMove(&next, o, want) {
			st.askMove(o, q, unlimited)
		}
	}
}

func (st *study) toSolve(p *game.Position, b Bounds, want precision) (Question, bool) {
	return st.toSolveWithin(p, b, want, st.limits.Depth)
}

func (st *study) toSolveMove(next *game.Position, o *option, want precision) (Question, bool) {
	return st.toSolveWithin(next, o.bounds.AfterMove(), want, st.limits.Depth-1)
}

// toSolveWithin returns the next question, if there is one and time to ask it.
// The depth counts only under a depth limit.
func (st *study) toSolveWithin(p *game.Position, b Bounds, want precision, depth int) (Question, bool) {
	switch {
	case want.metBy(b) || st.over():
		return Question{}, false
	case st.limits.Depth > 0:
		return nextQuestionWithin(p, b, want, depth)
	}
	return st.nextQuestion(p, b, want), true
}
