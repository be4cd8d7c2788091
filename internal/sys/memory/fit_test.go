package memory

import (
	"strings"
	"testing"
)

func TestATableLeavesRoomAndSaysSo(t *testing.T) {
	for _, test := range []struct{ wanted, total, want int64 }{
		{512, 0, 512}, {512, 8192, 512}, {768, 1024, 768}, {1000, 1024, 768}, {200, 256, 128}, {1, 64, 1},
	} {
		got, err := Fit(test.wanted<<20, test.total<<20)
		if err != nil || got != test.want<<20 || (Shortfall(test.wanted<<20, got) == nil) != (test.want == test.wanted) {
			t.Errorf("%+v: got %d MiB, %v and %v", test, got>>20, err, Shortfall(test.wanted<<20, got))
		}
	}
	if got, err := FitBeside(1000<<20, 1024<<20, 100<<20); err != nil || got != 668<<20 {
		t.Errorf("got %d MiB and %v beside 100 MiB", got>>20, err)
	}
	if _, err := Fit(2<<30, 1<<30); err == nil || !strings.Contains(err.Error(), "2048 MiB is more than the 1024 MiB") {
		t.Errorf("got %v", err)
	}
}
