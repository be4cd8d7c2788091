package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Rating is what a search thinks of a move that it has not settled. Only the ratios
// among the ratings of one question mean anything.
type Rating struct {
	// Works is the guessed cost of proving that the move succeeds for its side,
	// and Fails that it does not. The search takes the lowest Works first.
	Works, Fails float32
}

// Rate judges the moves as Prove would, or as Within would if plies is less
// than the longest game, for a caller that takes the search over from here.
func (pr *Prover) Rate(p *game.Position, attacker game.Side, plies int, moves []game.Move) []Rating {
	q := proved.WinsWithin(attacker, min(plies, proved.AnyLength))
	pr.setRoot(p, q)
	ratings := make([]Rating, len(moves))
	for i, move := range moves {
		next, child := p.After(move), pr.nodes[1:2]
		child[0].reset(pr.keyOf(&next, attacker), move)
		scaleFor(p.Rules()).guess(child, pr.evaluate(&next, q.AfterMove()), next.ToMove() == attacker)
		pr.load(1, &child[0])
		ratings[i] = Rating{min(child[0].delta, huge), min(child[0].phi, huge)}
	}
	return ratings
}
