package exact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/engine/proved"
)

// shelf keeps the open children of the nodes that the search left last. A quarter of
// all visits are returns to one of them, which then need no moves, probes or network.
// It is a ring, small enough for the processor's cache.
type shelf struct {
	nodes [shelfNodes + game.MaxPlies]node
	// head counts the nodes ever put.
	head uint64
}

const shelfNodes = 1 << 12

// shelfMark finds a node's children, and holds the most that its other moves can score.
// The zero value finds none.
//
//	| head 48 | count 8 | failure 8 |
type shelfMark uint64

func (s *shelf) put(children []node, failure proved.Score) shelfMark {
	mark := shelfMark(s.head<<16 | uint64(len(children))<<8 | uint64(uint8(failure)))
	s.head += uint64(copy(s.nodes[s.head%shelfNodes:], children))
	return mark
}

// take copies the children to the room, or returns none if the ring has come round.
func (s *shelf) take(mark shelfMark, room []node) ([]node, proved.Score) {
	at, count := uint64(mark>>16), uint8(mark>>8)
	if count == 0 || s.head-at > shelfNodes {
		return nil, 0
	}
	return room[:copy(room[:count], s.nodes[at%shelfNodes:])], proved.Score(mark)
}
