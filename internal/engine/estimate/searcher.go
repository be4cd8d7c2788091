package estimate

import (
	"math/bits"
	"sync/atomic"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/compact"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/effort"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
	"github.com/uttt-analyze/uttt-analyze/tt"
)

// Revision changes whenever the search would give other estimates from the same network.
const Revision = 12

// Technique is a set of the search's selective parts, for matches that measure them.
type Technique uint8

// With all of these off, the search is plain alpha-beta.
const (
	Reductions Technique = 1 << iota
	Pruning
	Extensions
	Doubt
	Smoothing
	Recall
	AllTechniques = 1<<iota - 1
)

// String names a single technique.
func (t Technique) String() string {
	return [...]string{"reductions", "pruning", "extensions", "doubt", "smoothing", "memo"}[bits.TrailingZeros8(uint8(t))]
}

// Searcher is one thread's search. It allocates nothing in a node.
type Searcher struct {
	// This comes first, where it starts on a cache line.
	position   compact.Position
	refinement *nnue.Refinement

	// Network evaluates positions.
	Network *nnue.Network
	// Without switches techniques off.
	Without Technique
	// Playing makes Deepen avoid early draws, under rules that have many.
	Playing bool
	// Claims is set while other threads search the same position.
	Claims *effort.Claims
	// Lead, if set, deepens the same position, and this one then keeps a ply ahead of it. The tree
	// is too narrow for threads to share one depth well, and what this one finds is there for the lead's next.
	Lead *Searcher

	table *tt.Table
	meter *effort.Meter
	memo  *Memo
	page  page
	stack [game.MaxPlies + 2]frame

	rootPly   int
	rootDoubt doubt
	contempt  Score
	// These are the shortMargins of the root.
	shortPruned, shortPrunedPerPly depth
	// deepening is the depth that Deepen has under way, or else 0.
	deepening atomic.Int32
}

type frame struct {
	children   childList
	putOff     [game.MaxPlies]uint8
	line       [game.MaxPlies]game.Move
	lineLength int
	// isNew is set for a node that the table did not have.
	isNew bool
}

// New returns a searcher that shares the table and its memo, and answers to the meter.
func New(table *tt.Table, memo *Memo, meter *effort.Meter) *Searcher {
	return &Searcher{refinement: new(nnue.Refinement), table: table, meter: meter, memo: memo}
}

func (s *Searcher) uses(t Technique) bool { return s.Without&t == 0 }

func (f *frame) setLine(m game.Move, next *frame) {
	f.line[0] = m
	f.lineLength = 1 + copy(f.line[1:], next.line[:next.lineLength])
}
