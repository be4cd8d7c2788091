package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// Three quarters of the search's nodes would lie in proofs of about a dozen nodes or fewer. A
// compact.Sprinter finds most of those in more steps, but at a fifth of the cost each.

// sprintedUpTo is the largest proof number that is worth a sprint.
const sprintedUpTo = 11

// sprinterTaughtFrom is halfway to SprintFrom, and 0 without it.
func (pr *Prover) sprinterTaughtFrom() int { return (pr.SprintFrom + 1) / 2 }

// sprint reports whether a sprint settles the node in hand, which has only the guide's numbers.
func (pr *Prover) sprint(ply int, n *node) bool {
	const leastSteps, stepsPerUnit, margin = 8, 4, 5 * compact.Doubling / 2
	number := smaller(n.phi, n.delta)
	if number > sprintedUpTo || pr.SprintFrom == 0 || pr.student.visits < pr.SprintFrom {
		return false
	}
	v, steps := pr.position.Sprint(pr.student.sprinter, n.phi < n.delta, leastSteps+int(number*stepsPerUnit), compact.DearnessOf(number)+margin)
	// The visit is counted already.
	if pr.meter.Add(uint64(workOf(steps)) - 1); v == proved.Open() {
		return false
	}
	guess := n.sizes
	n.work, n.sizes.guessed = workOf(steps), false
	size := float32(steps - steps/3)
	if pr.conclude(ply, n, v); n.phi == 0 {
		n.sizes.success, n.sizes.logit = size, sure*logitScale
	} else {
		n.sizes.failure, n.sizes.logit = size, -sure*logitScale
	}
	pr.saveProof(n, false)
	if pr.visit() {
		pr.student.corrections.learn(&pr.position, &n.sizes, &guess)
	}
	return true
}

// workOf returns the nodes that a sprint's steps count as.
func workOf(steps int) float32 { return float32(steps+3) / 4 }

// teachSprinter passes on the guide's numbers for the children of the node in hand, if a
// sprint might meet its like. Once it knows the basics, one such node in a few is enough.
func (pr *Prover) teachSprinter(n *node, children []node) {
	const taughtUpTo, basics, interval = 2 * sprintedUpTo, 4000, 3
	s := pr.student
	if n.phi >= smaller(n.delta, taughtUpTo) || pr.SprintFrom == 0 || s.visits < pr.sprinterTaughtFrom() || s.visits > basics && s.visits%interval != 0 {
		return
	}
	var numbers [game.MaxPlies]float32
	for i := range children {
		numbers[i] = children[i].delta
	}
	pr.position.Teach(s.sprinter, numbers[:len(children)])
}

// sprintMemory is a prover as its sprints see it.
type sprintMemory Prover

func (m *sprintMemory) Prefetch(key game.Key) { m.table.Prefetch(key) }

func (m *sprintMemory) Recall(key game.Key) proved.Value { return (*Prover)(m).valueOf(key) }

func (m *sprintMemory) Keep(key game.Key, v proved.Value, steps int) {
	m.table.Save(key, packValue(v), PriorityOf(workOf(steps)))
}
