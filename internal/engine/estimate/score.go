// Package estimate is the selective alpha-beta search. It reduces and prunes on
// the network's word, so nothing that it returns is a proof, not even a win.
package estimate

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Score is the logit of the expected score for the side to move, times LogitScale.
// Games that the search saw to their end score near ±won, sooner wins higher.
type Score int32

// LogitScale is the Score of one logit.
const LogitScale = 256

const (
	maxEvaluation Score = 12 * LogitScale
	won           Score = 30000
	seenWin             = won - 2*game.MaxPlies
	infinity            = won + 1
)

// Expected returns the expected score, from 0 to 1 and equal to neither.
func (s Score) Expected() float64 {
	return 1 / (1 + math.Exp(-float64(min(max(s, -maxEvaluation), maxEvaluation))/LogitScale))
}

// SeenToEnd reports whether the score comes from won or lost games.
func (s Score) SeenToEnd() bool { return s >= seenWin || s <= -seenWin }

// shifted moves a won or lost score so many plies nearer to the end, which
// converts between distances from the root and from a node.
func (s Score) shifted(plies int) Score {
	switch {
	case s >= seenWin:
		return s + Score(plies)
	case s <= -seenWin:
		return s - Score(plies)
	}
	return s
}
