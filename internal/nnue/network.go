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

	// patternMask spares a bounds check.
	patternMask = 1<<15 - 1
)

// mostBytes holds nearly every pattern that a network can meet.
const mostBytes = 64 << 20

// bytesFor returns the memory that a network may take. One thread loses a few percent of its time to
// baking rows again. More meet more patterns at once, and would queue to bake them.
func bytesFor(threads int) int { return min(4+6*threads, mostBytes>>20) << 20 }

// tables and the baked rows are all that an evaluation reads, in one block of huge pages.
type tables struct {
	index [Places][patternMask + 1]atomic.Uint32
	head  Head
}

// Network evaluates positions. It is safe for concurrent use.
//
// A pattern's rows are summed when a search first meets it. So a network takes no time and
// no memory until it is used, and the rows that a search uses lie close together. When there is no
// more room, all are wiped. Rows from before are safe to use but stand for other patterns, so
// an evaluation holds only if Wipes is the same after it as before its rows were looked up.
type Network struct {
	*tables
	// Refiner is set for a value network, unless that is still in its early training.
	Refiner *refiner.Weights
	// GuideRefiner is set for a guide that has one.
	GuideRefiner *refiner.GuideWeights

	// Every evaluation reads wipes, so it is kept off the cache line of the lock.
	wipes   atomic.Uint32
	weights *Weights
	baked   []Row
	block   memory.Block[Row]
	baking  sync.Mutex
	// unused is 0 until a pattern is baked, which every evaluation needs first.
	unused uint32
	// room is how many of the rows may be used.
	room uint32
}

// Load returns the network in a file, which must not change afterwards.
func Load(file []byte) (*Network, error) { return loadWithRoom(file, mostBytes) }

// loadWithRoom maps the most that a network can take, so that its room can grow.
func loadWithRoom(file []byte, roomBytes int) (*Network, error) {
	weights, err := view(file)
	if err != nil {
		return nil, err
	}
	return newNetwork(weights, mostBytes, roomBytes)
}

func newNetwork(weights *Weights, bytes, roomBytes int) (*Network, error) {
	block, err := memory.Map[Row](bytes / rowBytes)
	if err != nil {
		return nil, fmt.Errorf("no memory for the network: %w", err)
	}
	return &Network{tables: (*tables)(unsafe.Pointer(&block.Items[0])), weights: weights, baked: block.Items[tableRows:], block: block, room: rowsIn(roomBytes)}, nil
}

const (
	rowBytes  = int(unsafe.Sizeof(Row{}))
	tableRows = int(unsafe.Sizeof(tables{}))/rowBytes + 1
)

func rowsIn(bytes int) uint32 { return uint32(bytes/rowBytes - tableRows) }

// makeRoomFor never takes room away.
func (n *Network) makeRoomFor(threads int) {
	n.baking.Lock()
	defer n.baking.Unlock()
	n.room = max(n.room, rowsIn(bytesFor(threads)))
}

// unbakeAll is quicker than wipe, but only for a network that no other thread is reading.
func (n *Network) unbakeAll() {
	if n.unused > firstPlace {
		clear(n.index[:])
	}
	n.head, n.baked[FreeMoveRow], n.unused = n.weights.Head, n.weights.Rows[FreeMoveInput], firstPlace
}

// Wipes counts the times that the rows have been wiped.
func (n *Network) Wipes() uint32 { return n.wipes.Load() }

// wipe counts itself once no old row can be looked up, and before any is overwritten.
func (n *Network) wipe() {
	// Other threads are reading the index, so it cannot be cleared in one go.
	for place := range n.index {
		for pattern := range n.index[place] {
			if at := &n.index[place][pattern]; at.Load() != unbaked {
				at.Store(unbaked)
			}
		}
	}
	n.unused = firstPlace
	n.wipes.Add(1)
}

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
		first = firstAlike(pattern)
	}
	n.baking.Lock()
	defer n.baking.Unlock()
	if n.unused == 0 {
		n.unbakeAll()
	}
	at := n.index[place][first].Load()
	if at == unbaked {
		if n.unused+2 > n.room {
			n.wipe()
		}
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
