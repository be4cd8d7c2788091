package exact

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

const (
	// infinite is the cost of a proof that cannot be had; huge caps all other costs.
	infinite float32 = 1e30
	huge     float32 = 1e25
)

// A child is searched until it looks patience times as dear as the next best,
// which is the 1+ε rule, and at least leastStep times as dear as it did. Otherwise
// switching between children would outweigh progress.
const patience, leastStep = 1.3, 1.2

// Prove searches until it knows whether the attacker can force a win, or the
// meter stops it. Called again, it carries on from what the table holds.
func (pr *Prover) Prove(p *game.Position, attacker game.Side) proved.Value {
	known := pr.Known(p, attacker)
	if proved.Wins(attacker).AnsweredBy(known.Bounds, p.ToMove()) {
		return known
	}
	root := pr.setRoot(p, attacker, proved.Open())
	pr.load(root)
	for !root.settled() && !pr.meter.Stopped() {
		pr.explore(0, root, pr.nodes[1:], infinite, infinite)
	}
	return pr.merge(p, known, root.value)
}

// explore is depth-first proof-number search. It works below n until n is
// settled or one of its numbers reaches its limit, and leaves the outcome in n
// and in the table. The room is for n's descendants.
func (pr *Prover) explore(ply int, n *node, room []node, phiLimit, deltaLimit float32) {
	start := pr.meter.Nodes()
	if pr.meter.Tick() {
		return
	}
	shared := pr.Claims != nil && n.isLarge()
	claimed := shared && pr.Claims.Claim(pr.key(n))
	pr.path[ply] = visit{n, phiLimit, deltaLimit}
	if pr.Claims != nil && start >= pr.nextLookUp {
		pr.lookUp(ply)
	}

	children, failure := pr.generate(n, room)
	if len(children) > 0 {
		pr.number(ply, n, children)
	}
	room = room[len(children):]
	for !n.settled() {
		best, second := pr.gather(n, &children, &failure)
		if best == nil || n.phi >= phiLimit || n.delta >= deltaLimit || pr.meter.Stopped() || ply >= pr.abandonFrom {
			break
		}
		if shared {
			best, second = pr.divert(n, children, best, second)
		}
		pr.explore(ply+1, best, room,
			larger(deltaLimit-n.delta+best.phi, best.phi*leastStep),
			larger(smaller(phiLimit, second*patience), best.delta*leastStep))
		if shared {
			pr.reload(children, best)
		}
	}

	n.work += float32(pr.meter.Nodes() - start)
	pr.save(ply, n)
	if claimed {
		pr.Claims.Release(pr.key(n))
	}
}

// gather computes n's numbers from its children, and drops those that are settled
// against it. It returns the most promising child and the runner-up's delta, or
// nil once n is settled.
func (pr *Prover) gather(n *node, children *[]node, failure *proved.Score) (best *node, second float32) {
	// Positive floats order as their bits do, and integers compare without a branch.
	least, runnerUp := uint64(math.MaxUint64), uint64(math.Float32bits(infinite))<<32
	open, sum := *children, float32(0)
	for i := 0; i < len(open); {
		child := &open[i]
		if child.settled() {
			if child.delta == 0 {
				n.succeed(child.move, child.value.Upper.OfMove())
				return nil, 0
			}
			*failure = max(*failure, child.value.Lower.OfMove())
			*child, open = open[len(open)-1], open[:len(open)-1]
			continue
		}
		rank := uint64(math.Float32bits(child.delta))<<32 | uint64(i)
		least, runnerUp = min(least, rank), min(runnerUp, max(least, rank))
		sum += child.phi
		i++
	}
	if *children = open; len(open) == 0 {
		n.fail(*failure)
		return nil, 0
	}
	best = &open[uint32(least)]
	if n.phi, n.delta = best.delta, sum; sum > huge {
		n.delta = huge
	}
	return best, math.Float32frombits(uint32(runnerUp >> 32))
}

// target is the least score with which the side to move succeeds.
func (pr *Prover) target(n *node) proved.Score {
	return proved.Wins(pr.attacker).Target(n.position.ToMove())
}

// settled relies on this search giving a node no bounds until they answer its question.
func (n *node) settled() bool { return n.value.Bounds != proved.Unbounded() }

// succeed settles n by a move that scores at least so much.
func (n *node) succeed(move game.Move, least proved.Score) {
	n.value, n.phi, n.delta = proved.AtLeast(least).With(move), 0, infinite
}

// fail settles n against the side to move, whose moves score at most so much.
func (n *node) fail(most proved.Score) {
	n.value, n.phi, n.delta = proved.AtMost(most).WithAnyMove(), infinite, 0
}

func (pr *Prover) settleAs(n *node, v proved.Value) {
	n.value, n.phi, n.delta = v, infinite, 0
	if v.Lower >= pr.target(n) {
		n.phi, n.delta = 0, infinite
	}
}

// load reads n from the table, and reports whether it was there.
func (pr *Prover) load(n *node) bool {
	payload, priority, ok := pr.table.Probe(pr.key(n))
	if !ok {
		return false
	}
	n.work = nodesOf(priority)
	if payload&unsettledFlag != 0 {
		n.phi, n.delta = unpackNumbers(payload)
	} else {
		pr.settleAs(n, unpackValue(payload))
	}
	return true
}

func (pr *Prover) save(ply int, n *node) {
	if ply == pr.abandonFrom {
		pr.abandonFrom = len(pr.path)
	}
	if n.settled() {
		pr.put(pr.key(n), packValue(n.value), n.work)
		pr.keep(n)
	} else if pr.Claims == nil || !pr.adopt(n) {
		pr.put(pr.key(n), packNumbers(n.phi, n.delta), n.work)
	}
}

// larger and smaller are max and min for positive numbers, without the cost of caring about NaN.
func larger(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
}

func smaller(a, b float32) float32 {
	return math.Float32frombits(min(math.Float32bits(a), math.Float32bits(b)))
}
