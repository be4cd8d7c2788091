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
	root, children := pr.setRoot(p, attacker, proved.Open()), pr.nodes[1:1+len(moves)]
	for i, move := range moves {
		child := &children[i]
		*child = node{position: p.After(move), move: move, phi: 1}
		child.value = pr.Known(&child.position, attacker)
	}
	if plies < game.MaxPlies {
		pr.order(0, root, children, plies)
	} else {
		pr.guess(0, children)
		for i := range children {
			pr.load(&children[i])
		}
	}
	ratings := make([]Rating, len(moves))
	for i := range children {
		ratings[i] = Rating{min(children[i].delta, huge), min(children[i].phi, huge)}
	}
	return ratings
}
