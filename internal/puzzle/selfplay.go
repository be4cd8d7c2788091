package puzzle

import (
	"math/rand/v2"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// playouts is how many random games judge each move. It makes play that takes
// boards and blocks lines, and still errs often enough to leave puzzles behind.
const playouts = 6

// selfPlay returns the positions of a seed's nth game. It uses neither the search
// nor the network, so a seed means the same games in every release.
func selfPlay(rules game.Rules, seed, n uint64) []game.Position {
	player := playoutPlayer{random: rand.NewPCG(seed, n)}
	var positions []game.Position
	for p := game.Start(rules); p.Status() == game.Ongoing; p.Play(player.choose(p)) {
		positions = append(positions, p)
	}
	return positions
}

type playoutPlayer struct {
	random *rand.PCG
	moves  [game.MaxPlies]game.Move
}

func (pl *playoutPlayer) below(n int) int { return int(pl.random.Uint64() >> 32 * uint64(n) >> 32) }

func (pl *playoutPlayer) choose(p game.Position) game.Move {
	const tieBreaks = 1 << 10
	best, bestScore := game.NoMove, -1
	for _, m := range p.Moves() {
		halfPoints := 0
		for range playouts {
			switch pl.playOut(p.After(m)) {
			case game.WonBy(p.ToMove()):
				halfPoints += 2
			case game.Drawn:
				halfPoints++
			default:
			}
		}
		if score := halfPoints*tieBreaks + pl.below(tieBreaks); score > bestScore {
			best, bestScore = m, score
		}
	}
	return best
}

func (pl *playoutPlayer) playOut(p game.Position) game.Status {
	for p.Status() == game.Ongoing {
		moves := p.AppendMoves(pl.moves[:0])
		p.Play(moves[pl.below(len(moves))])
	}
	return p.Status()
}
