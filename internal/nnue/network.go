package nnue

import (
	"encoding/binary"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/uttt-analyze/uttt-analyze/internal/memory"
)

// A baked row is the sum of a pattern's feature rows at one place. The first few
// stand for no pattern.
const (
	unbaked    = 0 // stays zero, and so serves as the row that changes nothing
	freeMove   = 1
	firstRules = 2
	firstPlace = firstRules + variants
	// whenForced leads from a board's row to the one added while it is the forced board.
	whenForced = 1
)

type placedFeatures struct {
	place    uint8
	features Features
}

// Network evaluates positions. It is safe for concurrent use.
//
// A pattern's rows are summed when a search first meets it. That makes loading
// free, and keeps the rows that a search uses close together in memory.
type Network struct {
	head    *Head
	rows    []byte
	baked   memory.Block[Row]
	index   [Places][Patterns]atomic.Uint32
	baking  sync.Mutex
	similar map[placedFeatures]uint32
	unused  uint32
}

// Load returns the network in a file, which it keeps and reads as needed.
func Load(file []byte) (*Network, error) {
	n := &Network{head: new(Head), similar: map[placedFeatures]uint32{}, unused: firstPlace}
	var err error
	if n.rows, err = decode(file, n.head); err != nil {
		return nil, err
	}
	if n.baked, err = memory.Map[Row](firstPlace + (Places+9)*distinctPatterns); err != nil {
		return nil, fmt.Errorf("no memory for the network: %w", err)
	}
	n.addInput(&n.baked.Items[freeMove], FreeMoveInput)
	for v := range variants {
		n.addInput(&n.baked.Items[firstRules+v], FreeMoveInput+1+v)
	}
	return n, nil
}

// distinctPatterns bounds the number of different feature lists that play can bring about.
const distinctPatterns = 12 << 10

// Close frees the network's memory.
func (n *Network) Close() { n.baked.Release() }

func (n *Network) addInput(sum *Row, input int) {
	row := (*[rowBytes]byte)(n.rows[input*rowBytes:])
	for lane := 0; lane < Lanes; lane += 4 {
		word := binary.LittleEndian.Uint64(row[2*lane:])
		sum[lane] += int16(word)
		sum[lane+1] += int16(word >> 16)
		sum[lane+2] += int16(word >> 32)
		sum[lane+3] += int16(word >> 48)
	}
}

func (n *Network) lookup(place int, pattern Pattern) uint32 {
	if at := n.index[place][pattern].Load(); at != unbaked {
		return at
	}
	return n.bake(place, pattern)
}

func (n *Network) bake(place int, pattern Pattern) uint32 {
	placed := placedFeatures{uint8(place), pattern.Features(place)}
	n.baking.Lock()
	defer n.baking.Unlock()
	at, known := n.similar[placed]
	if !known {
		at = n.unused
		if n.unused++; place < 9 {
			n.unused += whenForced
		}
		n.similar[placed] = at
		for _, feature := range placed.features.List() {
			n.addInput(&n.baked.Items[at], PlaceInput(place)+int(feature))
			if place < 9 {
				n.addInput(&n.baked.Items[at+whenForced], ForcedInput(place)+int(feature))
			}
		}
	}
	n.index[place][pattern].Store(at)
	return at
}
