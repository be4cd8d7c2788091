// Package fit trains the network's weights on labelled positions.
package fit

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// Sample is a labelled position, as the side to move sees it.
type Sample struct {
	Patterns [nnue.Places]nnue.Pattern
	Forced   int8
	Rules    game.Rules
	// Output is the output that predicts Chance, as a logit.
	Output uint8
	// CostOutput is the output that predicts Cost, or 0 for none.
	CostOutput uint8
	// DrawOutput is the output that predicts Draw, as a logit, or 0 for none.
	DrawOutput uint8
	// RiskOutput is the output that predicts what Risk stays under nine times in ten, or 0 for none.
	RiskOutput               uint8
	Chance, Cost, Draw, Risk float32
}

// NewSample returns the position without labels.
func NewSample(p *game.Position, race *nnue.Race) Sample {
	return Sample{Patterns: nnue.PatternsOf(p, race), Forced: int8(p.Forced()), Rules: p.Rules()}
}
