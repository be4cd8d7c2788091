package nnue

// Copy is a network that learners fine-tune. Only the baked rows change. A search meets few patterns,
// so their rows can be fitted to it far more closely than to all positions, and an evaluation costs no more for it.
//
// Learners on several threads may share one. They read and change its rows without locks: a step
// that is lost or half seen only blurs an evaluation, so a copy must do nothing but steer.
type Copy struct {
	*Network
	back backHead
}

// CopyBytes is the most memory that a copy takes.
const CopyBytes = 34 << 20

// NewCopy returns one that is of no use until it is started.
func NewCopy() (*Copy, error) {
	network, err := newNetwork(nil, CopyBytes, CopyBytes)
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
