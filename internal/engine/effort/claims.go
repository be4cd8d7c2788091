package effort

import (
	"sync/atomic"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Claims tells the threads of one search which nodes the others are in, so that
// they can pick different work. It is only a hint: collisions lose claims.
type Claims struct {
	slots [1 << 12]atomic.Uint64
}

func (c *Claims) slot(key game.Key) *atomic.Uint64 { return &c.slots[key.Slot%uint64(len(c.slots))] }

// Claim marks the node as being searched, and reports whether this call marked
// it. If so the caller must Release it.
func (c *Claims) Claim(key game.Key) bool { return c.slot(key).CompareAndSwap(0, key.Check) }

// Release undoes a Claim.
func (c *Claims) Release(key game.Key) { c.slot(key).Store(0) }

// Claimed reports whether a thread is searching the node.
func (c *Claims) Claimed(key game.Key) bool { return c.slot(key).Load() == key.Check }
