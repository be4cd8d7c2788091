package engine

import (
	"context"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Branch is what is known of the position after a move.
type Branch struct {
	proved.Value
	// Works and Fails guess the relative costs of proving that the move succeeds
	// for its side, and that it fails. They prove nothing.
	Works, Fails float32
}

// Answer is how far Ask got.
type Answer struct {
	// Steps starts with the position. If the question is settled it goes on along
	// the proof, each step for the position after the previous one's move.
	Steps []proved.Value
	// Branches follows the order of Position.Moves, if the question is still open.
	Branches []Branch
	Nodes    uint64
}

// Ask works on one question about an ongoing position, for at most so many nodes.
// With none, it tells what the table and the store know.
func (e *Engine) Ask(ctx context.Context, p game.Position, q proved.Question, nodes uint64) (answer Answer) {
	e.call(ctx, &p, Limits{}, func(j *job) { answer = j.askAndTell(p, q, nodes) })
	return answer
}

func (j *job) askAndTell(p game.Position, q proved.Question, nodes uint64) Answer {
	j.recallProof(&p)
	known := j.lead.prover.Known(&p, q.Attacker)
	if nodes > 0 && !q.AnsweredBy(known.Bounds, p.ToMove()) {
		j.growTable(j.engine.askedNodes.Load())
		known = j.ask(&p, q, nodes)
		j.engine.askedNodes.Add(j.nodes.Load())
	}
	answer := Answer{Steps: j.steps(p, q, known), Nodes: j.nodes.Load()}
	if !q.AnsweredBy(known.Bounds, p.ToMove()) {
		answer.Branches = j.branches(&p, q)
	}
	return answer
}

func (j *job) steps(p game.Position, q proved.Question, known proved.Value) []proved.Value {
	steps := []proved.Value{j.step(&p, q, known)}
	for q.AnsweredBy(known.Bounds, p.ToMove()) {
		move := steps[len(steps)-1].Move
		if p.Check(move) != nil {
			j.contradict(&p)
			break
		}
		if p.Play(move); p.Status() != game.Ongoing {
			break
		}
		q, known = q.AfterMove(), j.lead.prover.Known(&p, q.Attacker)
		steps = append(steps, j.step(&p, q, known))
	}
	return steps
}

func (j *job) step(p *game.Position, q proved.Question, known proved.Value) proved.Value {
	b := known.Bounds
	switch {
	case p.Status() != game.Ongoing:
		return proved.Exactly(proved.Final(p)).WithAnyMove()
	case b.Upper <= proved.LossIn(q.Plies) && !b.Exact():
		// The line matters more here than a bound that the question does not need.
		return proved.AtMost(b.Upper).With(j.stubbornMove(p))
	}
	return b.With(moveOf(p, known))
}

func (j *job) branches(p *game.Position, q proved.Question) []Branch {
	moves := p.Moves()
	branches := make([]Branch, len(moves))
	for i, rating := range j.lead.prover.Rate(p, q.Attacker, q.Plies, moves) {
		next := p.After(moves[i])
		j.recallProof(&next)
		branches[i] = Branch{j.step(&next, q.AfterMove(), j.lead.prover.Known(&next, q.Attacker)), rating.Works, rating.Fails}
	}
	return branches
}
