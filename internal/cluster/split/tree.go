package split

import (
	"errors"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

var errContradiction = errors.New("a worker's result contradicts what was already proved")

// node is a position at the top of a proof. What is proved lies in its Value, and
// comes only from workers, from the store, and from minimax over its children.
// All else only steers.
type node struct {
	proved.Value
	position game.Position
	question proved.Question
	parent   *node
	// reachedBy is the parent's move.
	reachedBy game.Move
	// children holds one node for each legal move, or none for a leaf.
	children []*node

	// works and fails are as in engine.Branch, for the move that leads here.
	works, fails float32
	// favourite is the child that was last taken for the best.
	favourite *node
	// refuted says that a job has gone into a move here, and the move has failed.
	refuted bool
	// crumbling says that a defender's move has failed so, here or in an open line
	// below. It hints that the attacker's win will be found.
	crumbling bool
	// worker finished the latest job at or below this node.
	worker string
	// running and nodes count the jobs in flight and the work done, here and below.
	running int
	nodes   uint64
}

func (n *node) answered() bool { return n.question.AnsweredBy(n.Bounds, n.position.ToMove()) }

// matters reports whether the root's answer can still depend on the node.
func (n *node) matters() bool { return !n.answered() && (n.parent == nil || n.parent.matters()) }

func (n *node) attacking() bool { return n.position.ToMove() == n.question.Attacker }

func (n *node) anyLength() bool { return n.question.Plies >= game.MaxPlies }

func (n *node) learn(step proved.Value) error {
	merged := n.Merge(step)
	if merged.Crossed() {
		return errContradiction
	}
	if merged.Move == game.NoMove {
		merged.Move = step.Move
	}
	n.Value = merged
	return nil
}

func (n *node) expand(branches []engine.Branch) {
	for i, move := range n.position.Moves() {
		n.children = append(n.children, &node{
			Value: branches[i].Value, position: n.position.After(move), question: n.question.AfterMove(),
			parent: n, reachedBy: move, works: branches[i].Works, fails: branches[i].Fails,
		})
	}
}

// gather takes in what the children prove, and their proof numbers.
func (n *node) gather() error {
	best := proved.Exactly(proved.Lowest).With(n.children[0].reachedBy)
	var cheapest, sum float32
	n.crumbling = n.refuted && !n.attacking()
	for _, child := range n.children {
		b := child.OfMove()
		if b.Lower > best.Lower {
			best.Lower, best.Move = b.Lower, child.reachedBy
		}
		best.Upper = max(best.Upper, b.Upper)
		if !child.answered() {
			if sum == 0 || child.works < cheapest {
				cheapest = child.works
			}
			sum += child.fails
			n.crumbling = n.crumbling || child.crumbling
		}
	}
	if n.anyLength() {
		n.works, n.fails = sum, cheapest
	}
	return n.learn(best)
}

// countRunning notes that so many more jobs are in flight at a leaf.
func (n *node) countRunning(change int) {
	for ; n != nil; n = n.parent {
		n.running += change
	}
}
