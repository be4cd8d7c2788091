package exact

import (
	"cmp"
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

const (
	// infinite is the cost of a proof that cannot be had; huge caps all other costs.
	infinite float32 = 1e30
	huge     float32 = 1e25
)

// A child is searched until it looks at least leastStep times as dear as it did.
// Otherwise switching between children would outweigh progress.
const leastStep = 1.1

// patience is how many times as dear as the next best a child may come to look, as in the 1+ε rule.
// A side that may well succeed should turn to a cheaper move at once. One that looks like failing has
// all its moves to go through anyway, and those that wait can steer into the proofs of the first.
func (n *node) patience() float32 {
	const least, clearly, mostDoublings = 1.07, 2.5, 1.5
	// In the bits of a float32, this is the square root of how clearly.
	doublings := (int32(math.Float32bits(n.phi)) - int32(math.Float32bits(n.delta*clearly))) >> 1
	return math.Float32frombits(math.Float32bits(least) + uint32(min(max(doublings, 0), mostDoublings*(1<<23))))
}

// The work from which an unsettled node is worth a place in the table, and from which
// a return to it looks for what transpositions have proved of its children.
const savedFrom, reloadedFrom = 2, 8

// shelvedUpTo is the work beyond which a return to a node asks the guide again, which has learnt much since.
const shelvedUpTo = 1000

// Prove searches until it knows whether the attacker can force a win, or the
// meter stops it. Called again, it carries on from what the table holds.
func (pr *Prover) Prove(p *game.Position, attacker game.Side) proved.Value {
	return pr.Answer(p, proved.Wins(attacker))
}

// Within is Prove for a win in at most so many plies.
func (pr *Prover) Within(p *game.Position, attacker game.Side, plies int) proved.Value {
	longest := tactics.MostPlies(p)
	v := pr.Answer(p, proved.WinsWithin(attacker, min(plies, longest)))
	if forMover(v.Bounds, p, attacker).Upper < proved.WinIn(longest) {
		// No game lasts longer, so there is no win at all.
		v.Bounds = v.Bounds.Merge(forMover(proved.AtMost(0), p, attacker))
	}
	return v
}

// Answer is Prove for any question.
func (pr *Prover) Answer(p *game.Position, q proved.Question) proved.Value {
	known := pr.Known(p, q.Attacker)
	if q.AnsweredBy(known.Bounds, p.ToMove()) {
		return known
	}
	root := pr.setRoot(p, q)
	pr.load(0, root)
	for !root.settled() && !pr.meter.Stopped() {
		pr.explore(0, root, pr.nodes[1:], infinite, infinite)
	}
	return pr.merge(p, known, root.value)
}

func (pr *Prover) setRoot(p *game.Position, q proved.Question) *node {
	pr.attacker, pr.limited = q.Attacker, q.Plies < proved.AnyLength
	guide := pr.guideFor(p, q)
	if pr.scale = nil; guide != nil {
		pr.scale, pr.student = scaleFor(p.Rules()), pr.studentFor(pr.limited)
		guide = pr.student.network(guide, cmp.Or(pr.Lead, pr).studentFor(pr.limited), pr.CorrectionBytes)
	}
	pr.abandonFrom, pr.nextLookUp = len(pr.path), 0
	pr.position.Reset(p, q, guide, game.Key{Check: pr.Salt})
	pr.nodes[0] = node{key: pr.keyOf(p, q.Attacker), value: proved.Open(), phi: huge, delta: huge}
	return &pr.nodes[0]
}

// explore is depth-first proof-number search. It works below n, the node in hand, until
// n is settled or one of its numbers reaches its limit, and leaves the outcome in n and
// in the table. The room is for n's descendants.
func (pr *Prover) explore(ply int, n *node, room []node, phiLimit, deltaLimit float32) {
	if pr.meter.Tick() {
		return
	}
	if pr.scale != nil && n.work == 0 && n.sizes.guessed && pr.sprint(ply, n) {
		return
	}
	start := pr.meter.Nodes() - 1
	shared, claimed, guess := false, false, n.sizes
	n.sizes.guessed = false
	if pr.Claims != nil {
		shared, claimed = pr.arrive(ply, visit{n, phiLimit, deltaLimit})
	}
	if n.work > shelvedUpTo {
		n.shelved = 0
	}
	children, failure := pr.shelf.take(n.shelved, room)
	if children == nil {
		children, failure = pr.expand(ply, n, room)
	} else if shared || n.work >= reloadedFrom {
		children, failure = pr.reload(ply, n, children, failure)
	}
	room = room[len(children):]
	nextReload := start + newsInterval
	for len(children) > 0 {
		first, second := gather(n, children)
		if n.phi >= phiLimit || n.delta >= deltaLimit || pr.meter.Stopped() || ply >= pr.abandonFrom {
			n.shelved = pr.shelf.put(children, failure)
			break
		}
		best := &children[first]
		if shared {
			best, second = pr.divert(n, children, best, second)
		}
		pr.position.Play(best.move)
		pr.explore(ply+1, best, room,
			larger(deltaLimit-n.delta+best.phi, best.phi*leastStep),
			larger(smaller(phiLimit, second*n.patience()), best.delta*leastStep))
		pr.position.Undo()
		if best.settled() {
			children, failure = pr.dropChild(ply, n, children, best, failure)
		}
		if shared && pr.meter.Nodes() >= nextReload {
			children, failure = pr.reload(ply, n, children, failure)
			nextReload = pr.meter.Nodes() + newsInterval
		}
	}

	hadNumbers := n.work >= savedFrom
	n.work += float32(int64(pr.meter.Nodes() - start))
	if len(children) == 0 {
		if !n.settled() {
			pr.conclude(ply, n, proved.AtMost(failure).WithAnyMove())
		}
		pr.saveProof(n, hadNumbers)
	} else if n.work >= savedFrom || shared {
		pr.saveNumbers(ply, n)
	}
	if pr.scale != nil && pr.visit() {
		pr.teach(ply, n, children, &guess)
	}
	if pr.Claims != nil {
		pr.leave(ply, n, claimed)
	}
}

// gather computes n's numbers from its children. It returns the index of the most
// promising child and the runner-up's delta. Inlined, its minima would become branches,
// as the compiler avoids conditional moves on the way to an address.
//
//go:noinline
func gather(n *node, children []node) (best uint32, second float32) {
	// Positive floats order as their bits do, and integers compare without a branch.
	least, runnerUp := uint64(math.MaxUint64), uint64(math.Float32bits(infinite))<<32
	sum := float32(1)
	for i := range children {
		rank := uint64(math.Float32bits(children[i].delta))<<32 | uint64(i)
		least, runnerUp = min(least, rank), min(runnerUp, max(least, rank))
		sum += children[i].phi
	}
	// The least of two guesses that are close is likely to be too low.
	const curse = 0.12
	first, second := math.Float32frombits(uint32(least>>32)), math.Float32frombits(uint32(runnerUp>>32))
	n.phi, n.delta = first+float32(first*float32(curse*first/second)), smaller(sum, huge)
	return uint32(least), second
}
