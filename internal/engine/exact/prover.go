package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// Archive keeps proofs of inner nodes beyond the life of the table, so that a
// long proof can be stopped and taken up again.
type Archive interface {
	// Recall is asked only about nodes that look costly.
	Recall(p *game.Position) proved.Value
	// Keep is told of each answer that took Prover.KeepFrom nodes or more.
	Keep(p *game.Position, v proved.Value, nodes uint64)
}

// Prover is one thread's exact search. It allocates nothing in a node.
type Prover struct {
	// These come first, where they start on a cache line.
	accumulators [game.MaxPlies + 1]nnue.Accumulator
	batch        [game.MaxPlies]nnue.Evaluation

	// Guide orders the search, and may be nil.
	Guide *nnue.Network
	// Archive may be nil.
	Archive  Archive
	KeepFrom float32
	// Claims is set where other threads may work on the same question.
	Claims *effort.Claims
	// Salt keeps these entries apart from those of provers with another salt, so
	// that a false one can mislead only those who chose to believe it.
	Salt uint64
	// Share, if set, is given each entry that took ShareFrom nodes or more, for
	// provers with other tables.
	Share     func(SharedEntry)
	ShareFrom float32
	// Contradicted, if set, is told of a position whose bounds cross. Only something
	// false that was recalled, learnt or shared can cause that, and from then on no
	// answer under this Salt means anything.
	Contradicted func(p *game.Position)

	table    *tt.Table
	meter    *effort.Meter
	attacker game.Side
	salt     game.Key

	predictions [game.MaxPlies]Prediction
	// nodes is a stack: the root, then the children of each node on the path.
	nodes [1 + game.MaxPlies*(game.MaxPlies+1)/2]node
	path  [game.MaxPlies + 1]visit
	// abandonFrom is the first ply of the path that another thread has finished with.
	abandonFrom int
	nextLookUp  uint64
}

// node is a position that the search has generated.
type node struct {
	position game.Position
	// phi is the guessed cost of proving that the side to move succeeds, and delta
	// that it fails. One of them is 0 once the node is settled.
	phi, delta float32
	// work is the nodes searched below this one so far.
	work  float32
	value proved.Value
	move  game.Move // the move that led here
}

// New returns a prover that shares the table and answers to the meter.
func New(table *tt.Table, meter *effort.Meter) *Prover { return &Prover{table: table, meter: meter} }

func (pr *Prover) key(n *node) game.Key { return n.position.Key().Xor(pr.salt) }

func (pr *Prover) saltFor(attacker game.Side) game.Key {
	return attackerSalts[attacker&1].Xor(game.Key{Check: pr.Salt})
}

func (pr *Prover) attacking(n *node) bool { return n.position.ToMove() == pr.attacker }

func (pr *Prover) setRoot(p *game.Position, attacker game.Side, known proved.Value) *node {
	pr.attacker, pr.salt = attacker, pr.saltFor(attacker)
	pr.abandonFrom, pr.nextLookUp = len(pr.path), 0
	pr.nodes[0] = node{position: *p, value: known, phi: huge, delta: huge}
	if pr.Guide != nil {
		pr.Guide.Refresh(&pr.accumulators[0], p)
	}
	return &pr.nodes[0]
}

// advance brings the accumulator of a node on the path up to date.
func (pr *Prover) advance(ply int, n *node) {
	if pr.Guide != nil && ply > 0 {
		pr.Guide.Advance(&pr.accumulators[ply], &pr.accumulators[ply-1], &n.position, n.move.Board())
	}
}

// Known returns what is proved of the attacker's win without any more search.
func (pr *Prover) Known(p *game.Position, attacker game.Side) proved.Value {
	v := static(p, attacker)
	if v.Exact() || forMover(v.Bounds, p, attacker).Upper <= 0 {
		return v
	}
	return pr.withTable(p, v, p.Key().Xor(pr.saltFor(attacker)))
}

func (pr *Prover) withTable(p *game.Position, v proved.Value, key game.Key) proved.Value {
	if payload, _, ok := pr.table.Probe(lengthKey(key)); ok {
		v = pr.merge(p, v, unpackValue(payload))
	}
	if payload, _, ok := pr.table.Probe(key); ok && payload&unsettledFlag == 0 {
		v = pr.merge(p, v, unpackValue(payload))
	}
	return v
}

// merge is the one way in which two proofs of a position meet, so that no contradiction passes.
func (pr *Prover) merge(p *game.Position, a, b proved.Value) proved.Value {
	if a = a.Merge(b); a.Crossed() && pr.Contradicted != nil {
		pr.Contradicted(p)
	}
	return a
}

// Learn puts a value that was proved elsewhere into the table, and returns all that is then known.
func (pr *Prover) Learn(p *game.Position, attacker game.Side, v proved.Value) proved.Value {
	known := pr.Known(p, attacker)
	merged := pr.merge(p, known, v)
	if merged == known {
		return known
	}
	key, priority := p.Key().Xor(pr.saltFor(attacker)), PriorityOf(max(pr.KeepFrom, 1))
	pr.table.Save(lengthKey(key), packValue(merged), priority)
	if proved.Wins(attacker).AnsweredBy(merged.Bounds, p.ToMove()) {
		pr.table.Save(key, packValue(merged), priority)
	}
	return merged
}

func (pr *Prover) keep(n *node) {
	if pr.Archive != nil && n.work >= pr.KeepFrom {
		pr.Archive.Keep(&n.position, n.value, uint64(n.work))
	}
}
