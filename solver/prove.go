package solver

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// anyLength as a question's plies asks for a win of any length.
const anyLength = game.MaxPlies

// precision is how much has to be proved of one value.
type precision uint8

const (
	winOrNot precision = iota
	resultOnly
	resultAndLength
)

func (want precision) metBy(b Bounds) bool {
	switch want {
	case winOrNot:
		return b.Lower > 0 || b.Upper <= 0
	case resultOnly:
		return b.Result().Settled()
	default:
		// Crossed bounds can come only from a store that lies, and no search would mend them.
		return b.Lower >= b.Upper
	}
}

// nextFor reports whether the precision is the next step: a length comes after its result.
func (want precision) nextFor(b Bounds) bool { return want != resultAndLength || b.Result().Settled() }

// nextQuestion returns what to ask about a position whose bounds fall short.
// Lengths are sought from below, since a search costs more with every ply.
func (j *job) nextQuestion(p *game.Position, b Bounds, want precision) Question {
	me, them := p.ToMove(), p.ToMove().Other()
	switch {
	case b.Lower > 0:
		return Question{me, b.Upper.Plies()}
	case b.Upper < 0:
		return Question{them, b.Lower.Plies()}
	case b.Upper == 0:
		return Question{them, anyLength}
	case b.Lower == 0 || want == winOrNot:
		return Question{me, anyLength}
	case j.lead.prover.Forecast(p, them).Chance > j.lead.prover.Forecast(p, me).Chance:
		// A win settles the result at once, so the likelier one goes first.
		return Question{them, anyLength}
	}
	return Question{me, anyLength}
}

// nextQuestionWithin is nextQuestion for a search that may look only so many
// plies ahead. It reports false if there is nothing left to ask.
func nextQuestionWithin(p *game.Position, b Bounds, want precision, depth int) (Question, bool) {
	q := Question{Plies: depth + 1}
	if b.Upper > 0 {
		q = Question{p.ToMove(), b.Upper.Plies()}
	}
	if b.Lower < 0 && want != winOrNot && b.Lower.Plies() < q.Plies {
		q = Question{p.ToMove().Other(), b.Lower.Plies()}
	}
	return q, q.Plies <= depth
}

// ask searches for at most so many nodes, and returns what is then known.
func (j *job) ask(p *game.Position, q Question, nodes uint64) proved.Value {
	if j.delegate != nil {
		return j.askDelegate(p, q)
	}
	if j.bookmark != nil {
		// A bookmark is read between two searches, so that none is on a stale path.
		if first := j.bookmark.nodesBeforeRead(); first < nodes {
			if known := j.prove(p, q, first); q.AnsweredBy(known.Bounds, p.ToMove()) || j.over() {
				return known
			}
			return j.ask(p, q, nodes-first)
		}
	}
	return j.prove(p, q, nodes)
}

func (j *job) prove(p *game.Position, q Question, nodes uint64) proved.Value {
	var answer proved.Value
	root := *p
	j.run(nodes, true, func(w *worker, helper int) {
		var known proved.Value
		if q.Plies >= anyLength {
			known = w.prover.Prove(&root, q.Attacker)
		} else {
			known = w.prover.Within(&root, q.Attacker, q.Plies)
		}
		if helper == 0 {
			answer = known
		}
	})
	return answer
}

// secure does the work of Solver.Secure, for any score.
func (j *job) secure(p *game.Position, side game.Side, least Score) (game.Move, bool) {
	q := Question{side.Other(), anyLength}
	if least > 0 {
		q = Question{side, least.Plies()}
	} else if least < 0 {
		q.Plies = least.Plies() - 1
	}
	known := j.answer(p, q)
	if target := q.Target(p.ToMove()); !known.Decides(target) || (known.Lower >= target) != (p.ToMove() == side) {
		return game.NoMove, false
	}
	if p.Status() != game.Ongoing || p.ToMove() != side {
		return game.NoMove, true
	}
	return moveOf(p, known), true
}

// answer tries the table, then the store, and only then a search.
func (j *job) answer(p *game.Position, q Question) proved.Value {
	prover := j.lead.prover
	known := prover.Known(p, q.Attacker)
	if !q.AnsweredBy(known.Bounds, p.ToMove()) && prover.Archive != nil {
		known = prover.Learn(p, q.Attacker, prover.Archive.Recall(p))
	}
	if !q.AnsweredBy(known.Bounds, p.ToMove()) {
		known = j.ask(p, q, unlimited)
	}
	return known
}
