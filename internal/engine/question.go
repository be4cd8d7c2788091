package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// nextQuestion returns what to ask about a position whose bounds fall short.
// Lengths are sought from below, since a search costs more with every ply.
func (j *job) nextQuestion(p *game.Position, b proved.Bounds, want precision) proved.Question {
	me, them := p.ToMove(), p.ToMove().Other()
	switch {
	case b.Lower > 0:
		return proved.WinsWithin(me, b.Upper.Plies())
	case b.Upper < 0:
		return proved.WinsWithin(them, b.Lower.Plies())
	case b.Upper == 0:
		return proved.Wins(them)
	case b.Lower == 0 || want == winOrNot:
		return proved.Wins(me)
	case j.lead.prover.Forecast(p, them).Chance > j.lead.prover.Forecast(p, me).Chance:
		// A win settles the result at once, so the likelier one goes first.
		return proved.Wins(them)
	}
	return proved.Wins(me)
}

// nextQuestionWithin is nextQuestion for a search that may look only so many
// plies ahead. It reports false if there is nothing left to ask.
func nextQuestionWithin(p *game.Position, b proved.Bounds, want precision, depth int) (proved.Question, bool) {
	q := proved.Question{Plies: depth + 1}
	if b.Upper > 0 {
		q = proved.WinsWithin(p.ToMove(), b.Upper.Plies())
	}
	if b.Lower < 0 && want != winOrNot && b.Lower.Plies() < q.Plies {
		q = proved.WinsWithin(p.ToMove().Other(), b.Lower.Plies())
	}
	return q, q.Plies <= depth
}
