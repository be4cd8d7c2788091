package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// ask searches for at most so many nodes, and returns what is then known.
func (j *job) ask(p *game.Position, q proved.Question, nodes uint64) proved.Value {
	if j.engine.delegate != nil {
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

func (j *job) prove(p *game.Position, q proved.Question, nodes uint64) proved.Value {
	var answer proved.Value
	position := *p
	j.run(nodes, true, func(t *thread, helper int) {
		var known proved.Value
		if q.Plies >= proved.AnyLength {
			known = t.prover.Prove(&position, q.Attacker)
		} else {
			known = t.prover.Within(&position, q.Attacker, q.Plies)
		}
		if helper == 0 {
			answer = known
		}
	})
	return answer
}

// secure does the work of Engine.Secure, for any score. It reports whether the
// claim holds, and whether the search got far enough to tell.
func (j *job) secure(p *game.Position, side game.Side, least proved.Score) (move game.Move, holds, answered bool) {
	q := proved.Wins(side.Other())
	if least > 0 {
		q = proved.WinsWithin(side, least.Plies())
	} else if least < 0 {
		q.Plies = least.Plies() - 1
	}
	known := j.answer(p, q)
	target, moving := q.Target(p.ToMove()), p.ToMove() == side
	answered = known.Decides(target)
	holds = answered && (known.Lower >= target) == moving
	if !holds || !moving || p.Status() != game.Ongoing {
		return game.NoMove, holds, answered
	}
	return moveOf(p, known), true, true
}

// answer tries the table, then the store, and only then a search.
func (j *job) answer(p *game.Position, q proved.Question) proved.Value {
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
