package solver

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Step is the bounds of a position and a move that reaches the lower one. A
// finished game has NoMove.
type Step struct {
	Bounds
	Move game.Move
}

// Branch is what is known of the position after a move.
type Branch struct {
	Step
	// Works and Fails guess the relative costs of proving that the move succeeds
	// for its side, and that it fails. They prove nothing.
	Works, Fails float32
}

// Answer is how far Ask got.
type Answer struct {
	// Trail starts with the position. If the question is settled it goes on along
	// the proof, each step for the position after the previous one's move.
	Trail []Step
	// Branches follows the order of Position.Moves, if the question is still open.
	Branches []Branch
	Nodes    uint64
}

// Ask works on one question about an ongoing position, for at most so many nodes.
// With none, it tells what the table and the store know.
func (s *Solver) Ask(ctx context.Context, p game.Position, q Question, nodes uint64) Answer {
	return s.AskInClass(ctx, p, q, nodes, Class{})
}

func (j *job) askAndTell(p game.Position, q Question, nodes uint64) Answer {
	j.recallProof(&p)
	known := j.lead.prover.Known(&p, q.Attacker)
	if nodes > 0 && !q.AnsweredBy(known.Bounds, p.ToMove()) {
		j.growTable(j.solver.askedNodes.Load())
		known = j.ask(&p, q, nodes)
		j.solver.askedNodes.Add(j.nodes.Load())
	}
	answer := Answer{Trail: j.trail(p, q, known), Nodes: j.nodes.Load()}
	if !q.AnsweredBy(known.Bounds, p.ToMove()) {
		answer.Branches = j.branches(&p, q)
	}
	return answer
}

func (j *job) trail(p game.Position, q Question, known proved.Value) []Step {
	trail := []Step{j.step(&p, q, known)}
	for q.AnsweredBy(known.Bounds, p.ToMove()) {
		// Only a false lesson can make the move illegal.
		move := trail[len(trail)-1].Move
		if p.Check(move) != nil {
			break
		}
		if p.Play(move); p.Status() != game.Ongoing {
			break
		}
		q, known = q.AfterMove(), j.lead.prover.Known(&p, q.Attacker)
		trail = append(trail, j.step(&p, q, known))
	}
	return trail
}

func (j *job) step(p *game.Position, q Question, known proved.Value) Step {
	b := known.Bounds
	switch {
	case p.Status() != game.Ongoing:
		return Step{proved.Exactly(proved.Final(p)), game.NoMove}
	case b.Upper <= LossIn(q.Plies) && !b.Exact():
		// The line matters more here than a bound that the question does not need.
		return Step{Bounds{proved.Lowest, b.Upper}, j.stubbornMove(p)}
	}
	return Step{b, moveOf(p, known)}
}

func (j *job) branches(p *game.Position, q Question) []Branch {
	moves := p.Moves()
	branches := make([]Branch, len(moves))
	for i, rating := range j.lead.prover.Rate(p, q.Attacker, q.Plies, moves) {
		next := p.After(moves[i])
		j.recallProof(&next)
		branches[i] = Branch{j.step(&next, q.AfterMove(), j.lead.prover.Known(&next, q.Attacker)), rating.Works, rating.Fails}
	}
	return branches
}
