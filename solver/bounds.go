package solver

import "github.com/uttt-analyze/uttt-analyze/internal/engine/proved"

// The scale of proved values.
type (
	Score    = proved.Score
	Bounds   = proved.Bounds
	Result   = proved.Result
	Question = proved.Question
)

// The results.
const (
	Unknown = proved.Unknown
	Win     = proved.Win
	Draw    = proved.Draw
	Loss    = proved.Loss
	NoWin   = proved.NoWin
	NoLoss  = proved.NoLoss
)

// WinIn returns the score of a win in so many plies.
func WinIn(plies int) Score { return proved.WinIn(plies) }

// LossIn returns the score of a loss in so many plies.
func LossIn(plies int) Score { return proved.LossIn(plies) }

// Unbounded returns the bounds of a position of which nothing is proved.
func Unbounded() Bounds { return proved.Unbounded() }
