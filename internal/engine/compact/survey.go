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
		f.attacking, f.defending, f.ends, f.openRace, f.target = true, true, ^ends(0), 0, proved.WinIn(proved.AnyLength)
	}
}

// Key returns the key of the position at the end of the path.
func (c *Position) Key() game.Key {
	f := &c.frames[c.ply]
	return f.keys[f.toMove&1].Xor(forcedKeys[f.forced&15])
}

// KeyAfter returns what Key would after a legal move, sooner than Play does.
func (c *Position) KeyAfter(move game.Move) game.Key {
	f := &c.frames[c.ply]
	them, board, forced := f.toMove&1^1, move.Board(), move.Cell()
	old, keys := c.patterns[them][board], &patternKeys[board]
	s := &c.boards.of[(old+theirSteps.in(old)[forced])&patternMask]
	if c.empty[forced] == 0 || forced == board && s.empty == 0 {
		forced = game.Free
	}
	return f.keys[them].Xor(keys.of(old)).Xor(keys.of(s.pattern)).Xor(forcedKeys[forced&15])
}
