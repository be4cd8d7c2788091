package tactics_test

import (
	"testing"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
	"github.com/uttt-analyze/uttt-analyze/internal/testkit/reference"
)

func succeeds(value int, q proved.Question, side game.Side) bool {
	return proved.Score(value) >= q.Target(side)
}

func TestASideThatCanPlayInAClincherSucceeds(t *testing.T) {
	for attacking, applies := range map[bool][]game.Rules{false: game.AllRules(), true: {game.CodinGame}} {
		forEndgames(t, applies, func(p game.Position, truth reference.Minimax) (fired, right bool) {
			me, q := p.ToMove(), proved.Wins(p.ToMove().Other())
			if attacking {
				q.Attacker = me
			}
			fired = tactics.Clinchers(&p, me, q)&p.Playable() != 0 && !tactics.CannotWin(&p, q.Attacker)
			return fired, !fired || succeeds(truth.Value(p), q, me)
		})
	}
}

func TestAMoveThatLetsTheOpponentClinchFails(t *testing.T) {
	for attacking, applies := range map[bool][]game.Rules{true: game.AllRules(), false: {game.CodinGame}} {
		forEndgames(t, applies, func(p game.Position, truth reference.Minimax) (fired, right bool) {
			me, q := p.ToMove(), proved.Wins(p.ToMove().Other())
			if attacking {
				q.Attacker = me
			}
			if tactics.CanWinNow(&p) || tactics.CannotWin(&p, q.Attacker) {
				return false, true
			}
			danger := tactics.Deciders(&p, me.Other()) | tactics.Clinchers(&p, me.Other(), q)
			for _, move := range p.Moves() {
				if !tactics.CandidatesGiven(&p, move.Board(), danger).Has(move.Cell()) {
					if fired = fired || tactics.Candidates(&p, move.Board()).Has(move.Cell()); succeeds(truth.MoveValue(p, move), q, me) {
						return true, false
					}
				}
			}
			return fired, true
		})
	}
}

func TestAnAttackerUnderALimitHasNoClinchers(t *testing.T) {
	forEndgames(t, []game.Rules{game.CodinGame}, func(p game.Position, _ reference.Minimax) (fired, right bool) {
		me := p.ToMove()
		return tactics.Clinchers(&p, me, proved.Wins(me)) != 0, tactics.Clinchers(&p, me, proved.WinsWithin(me, 3)) == 0
	})
}
