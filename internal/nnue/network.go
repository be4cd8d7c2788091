package nnue

import (
	"fmt"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
	"github.com/uttt-analyze/uttt-analyze/internal/sys/memory"
)

// A baked row is the sum of a pattern's feature rows at one place. The first few
// stand for no pattern.
const (
	unbaked = 0 // stays zero, and so serves as the row that changes nothing
	// FreeMoveRow takes the place of the forced board's row.
	FreeMoveRow = 1
	firstPlace  = 2

	// These bound the number of patterns, none alike, that a board can show, where a won one stays open and
	// where it is shut, and the number of choices patterns.
	openPatterns, shutPatterns, choicesPatterns = 11_300, 8_800, 2_300
	// A value network has room for so many rows, and a guide for raceRows more.
	openRows = firstPlace + 9*2*openPatterns + 2*livePatterns + choicesPatterns
	shutRows = openRows - 9*2*(openPatterns-shutPatterns)
	raceRows = livePatterns
	// patternMask spares a bounds check.
	patternMask = 1<<15 - 1
)

// tables and the baked rows are all that an evaluation reads, in one block of huge pages.
type tables struct {
	index [Places][patternMask + 1]atomic.Uint32
	head  Head
}

// Network evaluates positions. It is safe for concurrent use.
//
// A pattern's rows are summed when a search first meets it. So a network takes no time and
// no memory until it is used, and the rows that a search uses lie close together.
type Network struct {
	*tables
	// Refiner is set for a value network, unless that is still in its early training.
	Refiner *refiner.Weights

	weights *Weights
	baked   []Row
	block   memory.Block[Row]
	baking  sync.Mutex
	// unused is 0 until a pattern is baked, which every evaluation needs first.
	unused uint32
}

// Load returns the network in a file, which must not change afterwards.
func Load(file []byte) (*Network, error) { return load(file, openRows+raceRows) }

func load(file []byte, rows int) (*Network, error) {
	weights, err := view(file)
	if err != nil {
		return nil, err
	}
	return newNetwork(weights, rows)
}

func newNetwork(weights *Weights, rows int) (*Network, error) {
	const tableRows = int(unsafe.Sizeof(tables{})/unsafe.Sizeof(Row{})) + 1
	block, err := memory.Map[Row](tableRows + rows)
	if err != nil {
		return nil, fmt.Errorf("no memory for the network: %w", err)
	}
	return &Network{tables: (*tables)(unsafe.Pointer(&block.Items[0])), weights: weights, baked: block.Items[tableRows:], block: block}, nil
}

func (n *Network) unbakeAll() {
	if n.unused > firstPlace {
		clear(n.index[:])
	}
	n.head, n.baked[FreeMoveRow], n.unused = n.weights.Head, n.weights.Rows[FreeMoveInput], firstPlace
}

// full reports whether there is no room to bake another pattern, which then counts for nothing.
// Only a Copy can come to that.
func (n *Network) full() bool { return int(n.unused)+2 > len(n.baked) }

// Close frees the network's memory.
func (n *Network) Close() { n.block.Release() }

// BoardRow returns the row of a board's pattern.
func (n *Network) BoardRow(board int, pattern Pattern) uint32 { return n.row(board, pattern) }

// WhileForced returns the row that is added to a board's while it is the forced board.
func WhileForced(boardRow uint32) uint32 { return boardRow + 1 }

func (n *Network) row(place int, pattern Pattern) uint32 {
	if at := n.index[place][pattern&patternMask].Load(); at != unbaked {
		return at
	}
	return n.bake(place, pattern)
}

//go:noinline
func (n *Network) bake(place int, pattern Pattern) uint32 {
	features, first := pattern.Features(place), pattern
	if place < 9 {
		first = firstAlike()[pattern]
	}
	n.baking.Lock()
	defer n.baking.Unlock()
	if n.unused == 0 {
		n.unbakeAll()
	}
	at := n.index[place][first].Load()
	if at == unbaked && !n.full() {
		at = n.bakeRow(PlaceInput(place), &features)
		if place < 9 {
			n.bakeRow(ForcedInput(place), &features)
		}
		n.index[place][first].Store(at)
	}
	n.index[place][pattern].Store(at)
	return at
}

func (n *Network) bakeRow(firstInput int, features *Features) uint32 {
	var inputs [len(features.list)]uint32
	for i, feature := range features.List() {
		inputs[i] = uint32(feature)
	}
	sumRows(&n.baked[n.unused], &n.baked[unbaked], n.weights.Rows[firstInput:], inputs[:features.count])
	n.unused++
	return n.unused - 1
}
