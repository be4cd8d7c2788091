package compact

import (
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// The Zobrist keys are for the patterns that the side to move sees, in two digits
// each to keep the tables small. Like game.Key, they leave out whose marks fill a decided board.
var (
	patternKeys [9]boardKeys
	forcedKeys  [16]game.Key // Free is last
	rulesKeys   [game.CodinGame + 1]game.Key
	attackKey   = fillKeys()
)

type boardKeys struct {
	low  [128]game.Key
	high [256]game.Key
}

func (k *boardKeys) of(p nnue.Pattern) game.Key { return k.low[p&127].Xor(k.high[uint8(p>>7)]) }

func fillKeys() game.Key {
	random := rand.NewPCG(0x636f6d70616374, 0x7a6f6272697374)
	fill := func(keys []game.Key) {
		for i := range keys {
			keys[i] = game.Key{Slot: random.Uint64(), Check: random.Uint64()}
		}
	}
	for board := range patternKeys {
		fill(patternKeys[board].low[:])
		fill(patternKeys[board].high[:])
	}
	fill(forcedKeys[:])
	fill(rulesKeys[:])
	return game.Key{Slot: random.Uint64(), Check: random.Uint64()}
}

// KeyOf hashes a position and who attacks in it. A Position keeps the same keys move by move.
func KeyOf(p *game.Position, attacker game.Side) game.Key {
	return viewKey(p, p.ToMove(), attacker).Xor(forcedKeys[p.Forced()&15])
}

func viewKey(p *game.Position, side, attacker game.Side) game.Key {
	key := rulesKeys[p.Rules()]
	if side == attacker {
		key = key.Xor(attackKey)
	}
	for board := range patternKeys {
		key = key.Xor(patternKeys[board].of(nnue.PatternOf(p, side, board)))
	}
	return key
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
	s := c.boards.of[(old+theirSteps.in(old)[forced])&patternMask]
	if c.empty[forced] == 0 || forced == board && s.empty() == 0 {
		forced = game.Free
	}
	return f.keys[them].Xor(keys.of(old)).Xor(keys.of(s.pattern())).Xor(forcedKeys[forced&15])
}
