package estimate

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// DrawOutput is the network's output for the logit of the chance of a draw.
const DrawOutput = 2

// DrawChance returns the chance of a draw from the evaluation alone.
func (s *Searcher) DrawChance(p *game.Position) float64 {
	return 1 / (1 + math.Exp(-float64(s.evaluation(p).Output[DrawOutput])/nnue.OutputScale))
}
