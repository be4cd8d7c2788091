package memory

import (
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

func TestTheTighterOfMachineAndControlGroupCounts(t *testing.T) {
	none := func() (uint64, error) { return 0, memlimit.ErrNoLimit }
	for want, sources := range map[int64][]memlimit.Provider{
		1 << 30: {memlimit.Limit(8 << 30), memlimit.Limit(1 << 30)},
		2 << 30: {memlimit.Limit(2 << 30), memlimit.Limit(8 << 30)},
		3 << 30: {memlimit.Limit(3 << 30), none},
		4 << 30: {none, memlimit.Limit(4 << 30)},
		0:       {none, none},
	} {
		if got := least(sources...); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
