package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// skippedLoss is how long a side lasts after a move that is no candidate.
const skippedLoss = 2

// recallFrom is the proof number from which a look in the archive is worth its time.
const recallFrom = 300

// generate returns the children of n that static tests leave open, and the most
// that the other moves can score. It stops if a child settles n.
func (pr *Prover) generate(n *node, room []node) (children []node, failure proved.Score) {
	p, target := &n.position, pr.target(n)
	count, failure := 0, proved.LossIn(skippedLoss)
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		for cells := tactics.Candidates(p, board); cells != 0; cells &= cells - 1 {
			child, move := &room[count], game.NewMove(board, cells.First())
			child.position = *p
			child.position.Play(move)
			score, settled := settle(&child.position, pr.attacker)
			if !settled && tactics.MustWin(&child.position, pr.attacker) {
				if score, settled = proved.WinIn(tactics.MostPlies(&child.position)), true; !pr.attacking(child) {
					score = -score
				}
			}
			switch {
			case !settled:
				pr.table.Prefetch(pr.key(child))
				child.move, child.value, child.work = move, proved.Open(), 0
				count++
			case score.OfMove() >= target:
				n.succeed(move, score.OfMove())
				return nil, 0
			default:
				failure = max(failure, score.OfMove())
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
			n.succeed(child.move, child.value.Upper.OfMove())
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
	if v := pr.Archive.Recall(&n.position); v.Decides(pr.target(n)) {
		pr.settleAs(n, pr.Learn(&n.position, pr.attacker, v))
	}
}
