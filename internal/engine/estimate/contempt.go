package estimate

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// DrawChance returns the chance of a draw from the evaluation alone.
func (s *Searcher) DrawChance(p *game.Position) float64 {
	return logistic(float64(s.evaluation(p).Output[nnue.DrawOutput]) / nnue.OutputScale)
}

// Early in a game, a player's search counts a draw as less than half a point for the side at the root. Among moves
// of about one worth, it then plays those that leave the opponent room to err. Later, when the result of a
// position may be within the opponent's sight, it plays to that alone.
const (
	// fullContempt is what a sure draw then scores against the root.
	fullContempt                  Score = LogitScale / 2
	contemptFadesAt, contemptEnds       = 18, 26
)

// drawish reports whether good play mostly draws. Under other rules, contempt loses more games than it wins.
func drawish(rules game.Rules) bool { return rules == game.Standard || rules == game.StandardBoth }

func contemptAt(ply int) Score {
	return fullContempt * Score(contemptEnds-min(max(ply, contemptFadesAt), contemptEnds)) / (contemptEnds - contemptFadesAt)
}

// stepsPerLogit is the resolution of the two tables, whose values are out of 256.
const stepsPerLogit = 16

// drawChances is by logit, from −8. logitsPerPoint is by the size of a score, and relative to a level one.
var drawChances, logitsPerPoint = func() (draws, slopes [256]Score) {
	for step := range draws {
		draws[step] = Score(256 * Score((step-128)*LogitScale/stepsPerLogit).Expected())
		expected := Score(step * LogitScale / stepsPerLogit).Expected()
		slopes[step] = Score(256 / (4 * expected * (1 - expected)))
	}
	return draws, slopes
}()

// drawPenalty returns what the chance of a draw takes from the root's score.
func (s *Searcher) drawPenalty(score Score, e *nnue.Evaluation) Score {
	draw := drawChances[min(max(128+e.Output[nnue.DrawOutput]/(nnue.OutputScale/stepsPerLogit), 0), 255)]
	return min(draw*logitsPerPoint[uint8(max(score, -score)/(LogitScale/stepsPerLogit))]/256, 256) * s.contempt / 256
}

// againstRoot returns a penalty as the mover at a ply sees it.
func againstRoot(ply int, penalty Score) Score { return penalty * Score(2*(ply&1)-1) }
