package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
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
	accumulator nnue.Accumulator
	evaluation  [1]nnue.Evaluation
	// position is that of the node in hand.
	position compact.Position
	// refinement and views are the refiner's room.
	refinement nnue.Refinement
	views      [game.MaxPlies]nnue.View

	// Guide orders the search for a win, and LengthGuide for one within a limit.
	Guide, LengthGuide *nnue.Network
	// AlwaysGuided uses them in short endgames too.
	AlwaysGuided bool
	// TuneFrom, if set, is the number of nodes after which each guide is fine-tuned on the search.
	TuneFrom int
	// CorrectionBytes is what the correction history of each guide may grow to, within its own bounds.
	CorrectionBytes int64
	// SprintFrom, if set, is the number of nodes after which small proofs are left to sprints.
	SprintFrom int
	// Archive may be nil.
	Archive  Archive
	KeepFrom float32
	// Claims is set where other threads may work on the same question.
	Claims *effort.Claims
	// Lead, if set, is a prover that works on the same question for at least as long. This one
	// then fine-tunes the lead's guide, so that each steers into what the other has proved.
	Lead *Prover
	// Helped is set while this prover is another's Lead.
	Helped bool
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

	table *tt.Table
	meter *effort.Meter

	// These describe the question in hand.
	attacker game.Side
	limited  bool
	// scale is nil without a guide.
	scale *scale
	// student is the one of these two that fine-tunes its guide.
	student                      *student
	resultStudent, lengthStudent student
	// credit grows with each node until it pays for a label.
	credit uint32

	// nodes is a stack: the root, then the children of each node on the path.
	nodes [1 + game.MaxPlies*(game.MaxPlies+1)/2]node
	shelf shelf
	// prospects is a like stack for a lookahead.
	prospects [game.MaxPlies * (game.MaxPlies + 1) / 2]Prospect
	// archived is the position that the archive is shown, kept here so as not to allocate one.
	archived game.Position

	path [game.MaxPlies + 1]visit
	// abandonFrom is the first ply of the path that another thread has finished with.
	abandonFrom int
	nextLookUp  uint64
}

// New returns a prover that shares the table and answers to the meter.
func New(table *tt.Table, meter *effort.Meter) *Prover { return &Prover{table: table, meter: meter} }

func (pr *Prover) keyOf(p *game.Position, attacker game.Side) game.Key {
	return compact.KeyOf(p, attacker).Xor(game.Key{Check: pr.Salt})
}

// Known returns what is proved of the attacker's win without any more search.
func (pr *Prover) Known(p *game.Position, attacker game.Side) proved.Value {
	v := static(p, attacker)
	if v.Exact() || forMover(v.Bounds, p, attacker).Upper <= 0 {
		return v
	}
	if payload, _, ok := pr.table.Probe(pr.keyOf(p, attacker)); ok && payload&unsettledFlag == 0 {
		v = pr.merge(p, v, unpackValue(payload))
	}
	return v
}

// merge and mergeInHand are the ways in which two proofs of a position meet, so that no contradiction passes.
func (pr *Prover) merge(p *game.Position, a, b proved.Value) proved.Value {
	if a = a.Merge(b); a.Crossed() && pr.Contradicted != nil {
		pr.Contradicted(p)
	}
	return a
}

func (pr *Prover) mergeInHand(a, b proved.Value) proved.Value {
	if a = a.Merge(b); a.Crossed() && pr.Contradicted != nil {
		pr.archived = pr.position.Full()
		pr.Contradicted(&pr.archived)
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
	key := pr.keyOf(p, attacker)
	// Bounds that leave the win open are worth less than the progress of a search for it.
	if payload, _, ok := pr.table.Probe(key); !ok || payload&unsettledFlag == 0 || proved.Wins(attacker).AnsweredBy(merged.Bounds, p.ToMove()) {
		pr.table.Save(key, packValue(merged), PriorityOf(max(pr.KeepFrom, 1)))
	}
	return merged
}
