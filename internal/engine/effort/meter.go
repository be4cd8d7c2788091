// Package effort counts a search's nodes and tells it when to stop.
package effort

// Meter counts one thread's nodes, and asks its owner now and then whether to go on.
type Meter struct {
	nodes, due uint64
	stopped    bool
	poll       Poll
}

// Poll is given the nodes counted so far. It returns how many more may be
// searched before it is asked again, or 0 to stop the search.
type Poll func(nodes uint64) uint64

// UpTo returns a Poll that allows so many nodes in all.
func UpTo(limit uint64) Poll {
	return func(nodes uint64) uint64 { return limit - min(nodes, limit) }
}

// Start sets the count to zero and puts the poll in charge.
func (m *Meter) Start(poll Poll) {
	*m = Meter{poll: poll}
	m.ask()
}

// Tick counts a node, and reports whether the search must stop instead.
func (m *Meter) Tick() bool {
	if m.nodes >= m.due && m.ask() {
		return true
	}
	m.nodes++
	return false
}

// Add counts work that was done in one piece, but never past the allowance, so that a limit is kept exactly.
func (m *Meter) Add(nodes uint64) { m.nodes = min(m.nodes+nodes, m.due) }

func (m *Meter) ask() bool {
	if !m.stopped {
		allowance := m.poll(m.nodes)
		m.due, m.stopped = m.nodes+allowance, allowance == 0
	}
	return m.stopped
}

// Stopped reports whether the search has been told to stop. What it was in the
// middle of then means nothing.
func (m *Meter) Stopped() bool { return m.stopped }

// Nodes returns the count since Start.
func (m *Meter) Nodes() uint64 { return m.nodes }
