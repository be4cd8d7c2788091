package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// node is a position that the search has generated.
type node struct {
	key game.Key
	// phi is the guessed cost of proving that the side to move succeeds, and delta
	// that it fails. One of them is 0 once the node is settled.
	phi, delta float32
	// work is the nodes searched below this one so far.
	work  float32
	value proved.Value
	move  game.Move // the move that led here
	// shelved is where its children were left, if it has been searched.
	shelved shelfMark
	// sizes is backed up only while the guide is being fine-tuned.
	sizes sizes
	// refined is the refiner's part in the guess, which fine-tuning must not learn as well.
	refined nnue.View
}

// reset goes field by field, since copying a struct that was just written stalls the processor.
func (n *node) reset(key game.Key, move game.Move) {
	n.key, n.work, n.move, n.shelved, n.refined = key, 0, move, 0, nnue.View{}
	n.value.Lower, n.value.Upper, n.value.Move = proved.Lowest, proved.Highest, game.NoMove
}

func (n *node) settled() bool { return smallerBits(n.phi, n.delta) == 0 }

// settleAs gives the node a value that decides the target.
func (n *node) settleAs(v proved.Value, target proved.Score) {
	n.value, n.phi, n.delta = v, infinite, 0
	if v.Lower >= target {
		n.phi, n.delta = 0, infinite
	}
}

// conclude settles the node in hand by what its moves have proved.
func (pr *Prover) conclude(ply int, n *node, v proved.Value) {
	n.settleAs(pr.mergeInHand(v, n.value), pr.position.Target(ply))
}

// valueOf returns what the table has proved of a position.
func (pr *Prover) valueOf(key game.Key) proved.Value {
	if payload, _, ok := pr.table.Probe(key); ok && payload&unsettledFlag == 0 {
		return unpackValue(payload)
	}
	return proved.Open()
}

// load takes in what the table has of a node at the ply, and reports whether that
// settled it or gave it numbers.
func (pr *Prover) load(ply int, n *node) bool {
	payload, priority, ok := pr.table.Probe(n.key)
	if ok && payload&unsettledFlag == 0 {
		n.value, ok = unpackValue(payload), false
		if target := pr.position.Target(ply); n.value.Decides(target) {
			n.work = nodesOf(priority)
			n.settleAs(n.value, target)
			n.sizes.transpose()
			return true
		}
	}
	if pr.limited {
		payload, priority, ok = pr.table.Probe(limitedKey(n.key))
	}
	if !ok || pliesOf(payload) != pr.position.Plies(ply) {
		return false
	}
	n.work, n.sizes.guessed = nodesOf(priority), false
	n.phi, n.delta = unpackNumbers(payload)
	return true
}

// saveProof leaves the settled node in hand in the table, and in the archive if it was costly.
func (pr *Prover) saveProof(n *node, hadNumbers bool) {
	if pr.limited {
		// Other limits may have proved more since the node was loaded.
		n.value = pr.mergeInHand(n.value, pr.valueOf(n.key))
		if hadNumbers {
			pr.table.Save(limitedKey(n.key), packNumbers(1, 1, 0), 0)
		}
	}
	pr.put(n.key, packValue(n.value), n.work)
	if pr.Archive != nil && n.work >= pr.KeepFrom {
		pr.archived = pr.position.Full()
		pr.Archive.Keep(&pr.archived, n.value, uint64(n.work))
	}
}

// saveNumbers leaves an unsettled node in the table, unless another thread has settled it.
func (pr *Prover) saveNumbers(ply int, n *node) {
	if pr.Claims != nil && pr.adopt(ply, n) {
		return
	}
	key := n.key
	if pr.limited {
		key = limitedKey(key)
	}
	pr.put(key, packNumbers(n.phi, n.delta, pr.position.Plies(ply)), n.work)
}
