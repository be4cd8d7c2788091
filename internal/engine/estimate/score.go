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

// Calibration makes a score true of the search's own play, by a factor on its logit. A network learns from
// far weaker play, which turns less of a lead into points. All three numbers are in hundredths.
type Calibration struct {
	// A slight lead may be worth less all the same, so the factor moves from Slight to Clear over the first logit.
	Slight, Clear int
	// Late is the share of the factor that is left from latePly on, when there is little time to make a lead grow.
	Late int
}

const latePly = 40

var calibrations = [...]Calibration{
	game.Original:     {190, 220, 55},
	game.OriginalBoth: {310, 270, 45},
	game.Standard:     {5, 235, 25},
	game.StandardBoth: {160, 370, 20},
	game.CodinGame:    {385, 370, 15},
}

// Points returns what a score at a ply is worth under this calibration.
func (c Calibration) Points(s Score, ply int) float64 {
	// mostLogits keeps the points from rounding to 1.
	const mostLogits = 32
	between := func(from, to int, share float64) float64 {
		return (float64(from) + float64(to-from)*min(share, 1)) / 100
	}
	logit := float64(s.clamped()) / LogitScale
	logit *= between(c.Slight, c.Clear, math.Abs(logit)) * between(100, c.Late, float64(ply)/latePly)
	return logistic(min(max(logit, -mostLogits), mostLogits))
}

// Points returns the expected score in play of a position or one of its moves, which is what users are shown.
func (s Score) Points(p *game.Position) float64 { return calibrations[p.Rules()].Points(s, p.Ply()) }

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
