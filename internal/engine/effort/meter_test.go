package effort

import "testing"

func TestWorkAddedInOnePieceKeepsTheLimit(t *testing.T) {
	var m Meter
	m.Start(UpTo(10))
	if m.Add(7); m.Tick() || m.Nodes() != 8 {
		t.Fatalf("%d nodes, stopped: %v", m.Nodes(), m.Stopped())
	}
	if m.Add(7); !m.Tick() || m.Nodes() != 10 {
		t.Errorf("%d nodes, stopped: %v", m.Nodes(), m.Stopped())
	}
}
