package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// skippedLoss is how long a defender lasts after a move that is no candidate.
const skippedLoss = 2

// recallFrom is the proof number from which a look in the archive is worth its time.
const recallFrom = 300

// generate returns the children of n that static tests leave open, and how long
// a defender lasts after the others. It stops if a child settles n.
func (pr *Prover) generate(n *node, room []node) (children []node, failure uint8) {
	p, attacking := &n.position, pr.attacking(n)
	count, failure := 0, skippedLoss
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		for cells := tactics.Candidates(p, board); cells != 0; cells &= cells - 1 {
			child, move := &room[count], game.NewMove(board, cells.First())
			child.position = *p
			child.position.Play(move)
			plies, settled := settle(&child.position, pr.attacker)
			if !settled && tactics.MustWin(&child.position, pr.attacker) {
				plies, settled = uint8(tactics.MostPlies(&child.position)), true
			}
			switch {
			case !settled:
				pr.table.Prefetch(pr.key(child))
				child.move, child.span, child.work = move, Open(), 0
				count++
			case (plies != Never) == attacking:
				pr.succeed(n, move, plies)
				return nil, 0
			default:
				failure = max(failure, longer(plies))
			}
		}
	}
	return room[:count], failure
}

// number gives each child its numbers, from the table if it has been searched. It
// stops if a child settles n.
func (pr *Prover) number(ply int, n *node, children []node) {
	pr.advance(ply, n)
	fresh := len(children)
	for i := fresh - 1; i >= 0; i-- {
		child := &children[i]
		if !pr.load(child) {
			continue
		}
		if child.delta == 0 {
			pr.succeed(n, child.move, child.span.Most)
			return
		}
		if fresh--; i < fresh {
			*child, children[fresh] = children[fresh], *child
		}
	}
	if len(children) == 1 && fresh == 1 && ply > 0 {
		// An only child is its parent over again, and needs no guess.
		children[0].phi, children[0].delta = n.delta, n.phi
	} else {
		pr.guess(ply, children[:fresh])
	}
	if pr.Archive == nil {
		return
	}
	for i := range children[:fresh] {
		if child := &children[i]; smaller(child.phi, child.delta) >= recallFrom {
			pr.recall(child)
		}
	}
}

func (pr *Prover) recall(n *node) {
	if span := pr.Archive.Recall(&n.position, pr.attacker); span.Settled() {
		n.settleAs(pr.Learn(&n.position, pr.attacker, span), pr.attacking(n))
	}
}
