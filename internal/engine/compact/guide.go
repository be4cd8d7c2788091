package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// Rows returns the guide's rows for the position in hand, which must be one that Expand listed.
func (c *Position) Rows() nnue.Rows {
	f, e := &c.frames[c.ply], new(nnue.Evaluation)
	c.assess(f, f.big[f.toMove&1], f.move.Cell(), e)
	return nnue.NewRows((*[9]uint32)(c.rows[f.toMove&1][:]), int(f.forced), e)
}

// SetNetwork puts another network in the guide's place, in the middle of a path.
func (c *Position) SetNetwork(guide *nnue.Network) {
	end := c.ply
	for c.ply > 0 {
		c.Undo()
	}
	c.guide = guide
	c.setRootRows()
	for c.ply < end {
		c.Play(c.frames[c.ply+1].move)
	}
}

func (c *Position) setRootRows() {
	if c.guide != nil {
		c.wipes = c.guide.Wipes()
	}
	for side := range c.rows {
		for board := range 9 {
			c.rows[side][board] = c.row(board, c.patterns[side][board])
		}
	}
	if c.rootRows = c.rows; c.guide != nil {
		c.SumAgain()
	}
}

// SumAgain must follow any change to the guide's rows.
func (c *Position) SumAgain() {
	for side := range game.O + 1 {
		c.guide.Sum(&c.sums[side^c.root.ToMove()], c.rules, c.rootRows[side][:9])
	}
	for ply := 1; ply <= c.ply; ply++ {
		c.frames[ply].summed = false
	}
}

// Evaluate runs the guide on the first Children. The answer is good until the next Expand.
func (c *Position) Evaluate(children int) []nnue.Evaluation {
	for {
		c.sum(c.ply)
		if c.guide.Forward(c.evaluations[:children], &c.sums[c.ply+1]); c.guide.Wipes() == c.wipes {
			return c.evaluations[:children]
		}
		c.SetNetwork(c.guide)
		c.Expand()
	}
}

// sum brings a ply's first layer up to date from the one that the same side saw two
// plies before. Many visits end without a look at the guide, so it waits until then.
func (c *Position) sum(ply int) {
	f := &c.frames[ply]
	if f.summed {
		return
	}
	if ply > 2 {
		c.sum(ply - 2)
	}
	last, side, sum := &c.frames[ply-1], f.toMove&1^1, &c.sums[ply+1]
	c.guide.Replace(sum, &c.sums[ply-1], last.oldRows[side], last.newRows[side])
	c.guide.Replace(sum, sum, f.oldRows[side], f.newRows[side])
	f.summed = true
}
