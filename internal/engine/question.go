package engine

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// nextQuestion returns what to ask about a position whose bounds fall short.
func (j *job) nextQuestion(p *game.Position, b proved.Bounds, want precision) proved.Question {
	me, them := p.ToMove(), p.ToMove().Other()
	switch {
	case b.Lower > 0:
		return j.nextLimit(p, me, b)
	case b.Upper < 0:
		return j.nextLimit(p, them, b.Negated())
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

// nextLimit returns what to ask about the length of a win, given the winner's bounds. Lengths
// are sought from above: a win is cheap to find, and a limit that is too short is dear to
// refute, so only the last question should fail. Limits that the guide is sure of are skipped.
func (j *job) nextLimit(p *game.Position, winner game.Side, b proved.Bounds) proved.Question {
	const sure = 0.7
	step := 1
	if tactics.WinsOnOwnMove(p.Rules()) {
		step = 2
	}
	least, plies := b.Upper.Plies(), b.Lower.Plies()-1
	plies -= (plies - least) % step
	for plies > least && j.lead.prover.ForecastOf(p, proved.WinsWithin(winner, plies-step)).Chance >= sure {
		plies -= step
	}
	return proved.WinsWithin(winner, plies)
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
