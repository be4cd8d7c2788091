package nnue

import (
	"encoding/binary"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/uttt-analyze/uttt-analyze/internal/memory"
)

// baked is the sum of a pattern's feature rows at one place on the big board.
type baked struct {
	always, forced Row
}

// The first baked entries stand for no pattern.
const (
	unbaked    = 0 // stays zero, and so serves as the row that changes nothing
	freeMove   = 1
	firstRules = 2
	firstBoard = firstRules + variants
)

type placedFeatures struct {
	board    uint8
	features Features
}

// Network evaluates positions. It is safe for concurrent use.
//
// A pattern's rows are summed when a search first meets it. That makes loading
// free, and keeps the rows that a search uses close together in memory.
type Network struct {
	head    *Head
	rows    []byte
	baked   memory.Block[baked]
	index   [9][Patterns]atomic.Uint32
	baking  sync.Mutex
	similar map[placedFeatures]uint32
}

// Load returns the network in a file, which it keeps and reads as needed.
func Load(file []byte) (*Network, error) {
	n := &Network{head: new(Head), similar: map[placedFeatures]uint32{}}
	var err error
	if n.rows, err = decode(file, n.head); err != nil {
		return nil, err
	}
	if n.baked, err = memory.Map[baked](firstBoard + 9*distinctPatterns); err != nil {
		return nil, fmt.Errorf("no memory for the network: %w", err)
	}
	n.addInput(&n.baked.Items[freeMove].forced, FreeMoveInput)
	for v := range variants {
		n.addInput(&n.baked.Items[firstRules+v].always, FreeMoveInput+1+v)
	}
	return n, nil
}

// distinctPatterns bounds the number of different feature lists that play can bring about.
const distinctPatterns = 12 << 10

// Close frees the network's memory.
func (n *Network) Close() { n.baked.Release() }

func (n *Network) addInput(sum *Row, input int) {
	row := (*[rowBytes]byte)(n.rows[input*rowBytes:])
	for lane := range sum {
		sum[lane] += int16(binary.LittleEndian.Uint16(row[2*lane:]))
	}
}

func (n *Network) lookup(board int, pattern Pattern) uint32 {
	if at := n.index[board][pattern].Load(); at != unbaked {
		return at
	}
	return n.bake(board, pattern)
}

func (n *Network) bake(board int, pattern Pattern) uint32 {
	placed := placedFeatures{uint8(board), pattern.Features()}
	n.baking.Lock()
	defer n.baking.Unlock()
	at, known := n.similar[placed]
	if !known {
		at = uint32(firstBoard + len(n.similar))
		n.similar[placed] = at
		for _, feature := range placed.features.List() {
			n.addInput(&n.baked.Items[at].always, BoardInput(board)+int(feature))
			n.addInput(&n.baked.Items[at].forced, ForcedInput(board)+int(feature))
		}
	}
	n.index[board][pattern].Store(at)
	return at
}
