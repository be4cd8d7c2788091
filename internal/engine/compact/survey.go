package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// The selective search asks no question: it wants each move's value, and wins for either side.

// ResetForSurvey is Reset with a value network in the guide's place. Either side then succeeds by winning.
func (c *Position) ResetForSurvey(p *game.Position, value *nnue.Network, salt game.Key) {
	c.Reset(p, proved.Wins(game.X), value, salt)
	for ply := range c.mostPlies() + 1 {
		f := &c.frames[ply]
		f.attacking, f.defending, f.ends, f.omens, f.openRace, f.target = true, true, ^ends(0), ^omens(0), 0, proved.WinIn(proved.AnyLength)
		f.myClinch, f.theirClinch = clinch{}, clinch{}
	}
}
