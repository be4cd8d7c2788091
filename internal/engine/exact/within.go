package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/tactics"
)

// The fewest plies left at which ordering by the guide repays its time, at which
// threads keep out of each other's way, and at which the archive is asked.
const guidedFrom, dividedFrom, recalledFrom = 4, 8, 16

// recalledPlies is how far from the root the archive is asked.
const recalledPlies = 6

// Within searches until it knows whether the attacker can force a win in at
// most so many plies, or the meter stops it.
func (pr *Prover) Within(p *game.Position, attacker game.Side, plies int) proved.Value {
	v, longest := pr.Known(p, attacker), tactics.MostPlies(p)
	if plies = min(plies, longest); !proved.WinsWithin(attacker, plies).AnsweredBy(v.Bounds, p.ToMove()) {
		root := pr.setRoot(p, attacker, v)
		pr.bound(0, root, pr.nodes[1:], plies)
		v = root.value
	}
	if forMover(v.Bounds, p, attacker).Upper < proved.WinIn(longest) {
		// No game lasts longer, so there is no win at all.
		v.Bounds = v.Bounds.Merge(forMover(proved.AtMost(0), p, attacker))
	}
	return v
}

// bound is null-window alpha-beta on the length of the win. Unless the meter
// stops it, it tightens n.value until that says if the attacker wins within the limit.
func (pr *Prover) bound(ply int, n *node, room []node, limit int) {
	start := pr.meter.Nodes()
	if pr.meter.Tick() {
		return
	}
	tally := pr.newTally(n, limit)
	children := pr.openChildren(n, room, &tally)
	if !tally.cut && len(children) > 0 {
		pr.order(ply, n, children, limit)
		pr.boundChildren(ply, children, room[len(children):], &tally)
	}
	if pr.meter.Stopped() {
		return
	}
	n.value = pr.merge(&n.position, n.value, tally.value)
	n.work = float32(pr.meter.Nodes() - start)
	pr.put(lengthKey(pr.key(n)), packValue(n.value), n.work)
	pr.keep(n)
}

// tally folds the children's bounds into their parent's.
type tally struct {
	value proved.Value
	limit int
	// childTarget is the least score with which a child refutes the move to it.
	childTarget proved.Score
	// cut is set once a move succeeds; value then holds only what that move proves.
	cut bool
}

func (pr *Prover) newTally(n *node, limit int) tally {
	return tally{
		value:       proved.AtMost(proved.LossIn(min(limit, skippedLoss))).WithAnyMove(),
		limit:       limit,
		childTarget: proved.WinsWithin(pr.attacker, limit-1).Target(n.position.ToMove().Other()),
	}
}

// add counts a child whose bounds decide its target, and reports a cut-off.
func (t *tally) add(child *node) bool {
	if child.value.Upper < t.childTarget {
		t.value, t.cut = proved.AtLeast(child.value.Upper.OfMove()).With(child.move), true
	} else {
		t.value.Upper = max(t.value.Upper, child.value.Lower.OfMove())
	}
	return t.cut
}

// openChildren returns the children that neither static tests nor the table
// answer for, and tallies the others.
func (pr *Prover) openChildren(n *node, room []node, t *tally) []node {
	p, count := &n.position, 0
	for boards := p.Playable(); boards != 0; boards &= boards - 1 {
		board := boards.First()
		cells := tactics.Candidates(p, board)
		if t.limit < skippedLoss {
			cells = p.Empty(board)
		}
		for ; cells != 0; cells &= cells - 1 {
			child := &room[count]
			child.position, child.move = *p, game.NewMove(board, cells.First())
			child.position.Play(child.move)
			if child.value = static(&child.position, pr.attacker); !child.value.Decides(t.childTarget) {
				pr.table.Prefetch(pr.key(child))
				count++
			} else if t.add(child) {
				return nil
			}
		}
	}
	open := room[:0]
	for i := range room[:count] {
		child := &room[i]
		if child.value = pr.withTable(&child.position, child.value, pr.key(child)); !child.value.Decides(t.childTarget) {
			open = append(open, *child)
		} else if t.add(child) {
			return nil
		}
	}
	return open
}

// order sets each child's delta to how unpromising it is.
func (pr *Prover) order(ply int, n *node, children []node, limit int) {
	if limit < guidedFrom {
		for i := range children {
			children[i].delta = 0
		}
		return
	}
	pr.advance(ply, n)
	if len(children) > 1 {
		attacking := pr.attacking(n)
		for i, o := range pr.consult(ply, children) {
			// Rate hands these on, and its callers compare them by their ratios.
			children[i].delta = exp(8 + doubt(n, &children[i], o, attacking)/2)
		}
	}
}

// doubt is low for a promising move, given the opponent's prediction after it. The guide knows
// no limit of plies, so a small proof stands for a quick one. The weights gave the fewest
// nodes on positions from self-play.
func doubt(n, child *node, o Prediction, attacking bool) float32 {
	p := &child.position
	if !attacking {
		replies := 10
		if board := p.Forced(); board != game.Free {
			replies = p.Empty(board).Count()
		}
		return 2*o.Failure - 0.85*o.Success + 0.6*o.Logit + 0.15*float32(replies)
	}
	fewestPlies := min(child.value.Lower, proved.SlowestLoss).Plies()
	doubt := 0.85*o.Failure + 0.4*o.Success + 0.6*o.Logit + 0.3*float32(fewestPlies)
	if child.move == n.value.Move {
		doubt -= 6
	}
	return doubt
}

func (pr *Prover) boundChildren(ply int, children, room []node, t *tally) {
	divided := pr.Claims != nil && t.limit >= dividedFrom
	for first := true; len(children) > 0; first = false {
		child := pr.mostPromising(children, divided && !first)
		if divided {
			child.value = pr.withTable(&child.position, child.value, pr.key(child))
		}
		if pr.Archive != nil && t.limit >= recalledFrom && ply < recalledPlies {
			child.value = pr.merge(&child.position, child.value, pr.Archive.Recall(&child.position))
		}
		if !child.value.Decides(t.childTarget) {
			claimed := divided && pr.Claims.Claim(pr.key(child))
			pr.bound(ply+1, child, room, t.limit-1)
			if claimed {
				pr.Claims.Release(pr.key(child))
			}
		}
		if pr.meter.Stopped() || t.add(child) {
			return
		}
		*child, children = children[len(children)-1], children[:len(children)-1]
	}
}

// mostPromising returns the child to search next. If it may, it puts off those
// that another thread is in.
func (pr *Prover) mostPromising(children []node, mayPutOff bool) *node {
	var best *node
	bestBusy := false
	for i := range children {
		child := &children[i]
		busy := mayPutOff && pr.Claims.Claimed(pr.key(child))
		if best == nil || bestBusy && !busy || busy == bestBusy && child.delta < best.delta {
			best, bestBusy = child, busy
		}
	}
	return best
}
