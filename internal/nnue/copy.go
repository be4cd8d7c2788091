package nnue

import "unsafe"

// Copy is a network that learners fine-tune. Only the baked rows change. A search meets few patterns,
// so their rows can be fitted to it far more closely than to all positions, and an evaluation costs no more for it.
//
// Learners on several threads may share one. They read and change its rows without locks: a step
// that is lost or half seen only blurs an evaluation, so a copy must do nothing but steer.
type Copy struct {
	*Network
	back backHead
	// wipes counts the times that MakeRoom has had to.
	wipes int
}

const copyRows = 1 << 17

// CopyBytes is the most memory that a copy takes.
const CopyBytes = int64(unsafe.Sizeof(tables{}) + copyRows*unsafe.Sizeof(Row{}))

// NewCopy returns one that is of no use until it is started.
func NewCopy() (*Copy, error) {
	network, err := newNetwork(nil, copyRows)
	if err != nil {
		return nil, err
	}
	return &Copy{Network: network}, nil
}

// Start makes the copy the same as the teacher. No other thread may be using it.
func (c *Copy) Start(teacher *Network) {
	if c.weights != teacher.weights {
		c.weights = teacher.weights
		c.back.transpose(&c.weights.Head)
	}
	c.unbakeAll()
}

// MakeRoom forgets all patterns if few more would fit, and returns how often it has done so.
// Rows from before that count changed are still safe to use, but stand for other patterns.
func (c *Copy) MakeRoom() (wipes int) {
	c.baking.Lock()
	defer c.baking.Unlock()
	if c.unused > copyRows*15/16 {
		// Other threads are reading the index, so it cannot be cleared in one go.
		for place := range c.index {
			for pattern := range c.index[place] {
				c.index[place][pattern].Store(unbaked)
			}
		}
		c.unused = firstPlace
		c.wipes++
	}
	return c.wipes
}
