// Package estimate is the selective alpha-beta search. It reduces and prunes on
// the network's word, so nothing that it returns is a proof, not even a win.
package estimate

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Score is the logit of the expected score for the side to move, times LogitScale.
// A game that the search saw to its end scores ±won, less the ply at which it ends.
type Score int32

// LogitScale is the Score of one logit.
const LogitScale = 256

const (
	maxEvaluation Score = 12 * LogitScale
	won           Score = 30000
	seenWin             = won - 2*game.MaxPlies
	infinity            = won + 1
)

// Calibration is the factor on a score, in hundredths, that makes it true of the search's own play.
// A network learns from far weaker play, which turns less of a lead into points. A slight lead
// may be worth less all the same, so the factor moves from one value to another over the first logit.
type Calibration struct{ Slight, Clear Score }

var calibrations = [...]Calibration{
	game.Original: {175, 170}, game.OriginalBoth: {290, 155}, game.Standard: {10, 210}, game.StandardBoth: {120, 235}, game.CodinGame: {355, 260},
}

// Points returns what a score is worth under these factors.
func (c Calibration) Points(s Score) float64 {
	lead := min(max(s, -s), LogitScale)
	return logistic(float64(s.clamped()*(c.Slight*(LogitScale-lead)+c.Clear*lead)) / (100 * LogitScale * LogitScale))
}

// Points returns the expected score in play, which is what users are shown.
func (s Score) Points(rules game.Rules) float64 { return calibrations[rules].Points(s) }

// Expected returns the expected score as the network means it, from 0 to 1 and equal to neither.
func (s Score) Expected() float64 { return logistic(float64(s.clamped()) / LogitScale) }

func logistic(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// SeenToEnd reports whether the score comes from won or lost games.
func (s Score) SeenToEnd() bool { return s >= seenWin || s <= -seenWin }

func (s Score) clamped() Score { return min(max(s, -maxEvaluation), maxEvaluation) }

// scoreOfResult converts the result of a position at a ply of the game.
func scoreOfResult(result proved.Score, ply int) Score {
	switch score := won - Score(ply+result.Plies()); {
	case result > 0:
		return score
	case result < 0:
		return -score
	}
	return 0
}
