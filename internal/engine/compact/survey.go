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

// Survey is Evaluate, corrected by the network's refiner if it has one, and the game has room left.
func (c *Position) Survey(children int, r *nnue.Refinement) []nnue.Evaluation {
	evaluations := c.Evaluate(children)
	if c.guide.Refiner != nil && c.mostPlies() >= nnue.RefinedRoom {
		var sketch nnue.Sketch
		c.Sketch(&sketch)
		c.guide.Refine(r, &sketch, c.Children[:children], evaluations)
	}
	return evaluations
}

// Sketch is nnue.SketchOf the position in hand.
func (c *Position) Sketch(to *nnue.Sketch) {
	f := &c.frames[c.ply]
	*(*[9]nnue.Pattern)(to.Patterns[:]), to.Forced, to.Rules = [9]nnue.Pattern(c.patterns[f.toMove&1][:]), f.forced, c.rules
	to.Patterns[9], to.Patterns[10] = f.big[f.toMove&1].linesPatterns()
}
