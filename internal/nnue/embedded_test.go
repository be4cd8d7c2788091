package nnue

import (
	"errors"
	"testing"
)

func TestANetworkThatCannotLoadIsAnError(t *testing.T) {
	if err := Reserve(1); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{"empty": nil, "cut short": valueOpen[:len(valueOpen)-1], "of another kind": valueOpen[1:]} {
		broken := lazily(file)
		if err := reserveAll(1, values[0], broken); !errors.Is(err, ErrNotLoaded) {
			t.Errorf("a file that is %s gave %v", name, err)
		}
		if err := reserveAll(1, refined(lazily(valueShut), file, setRefiner)); !errors.Is(err, ErrNotLoaded) {
			t.Errorf("a refiner that is %s gave %v", name, err)
		}
		func() {
			defer func() { _ = recover() }()
			t.Errorf("a file that is %s gave the network %p", name, broken.network())
		}()
	}
}

func TestANetworkKeepsWithinItsThreadsMemory(t *testing.T) {
	e := lazily(valueShut)
	network := e.network()
	defer network.Close()
	// The fourth is a solver with fewer threads than one before it.
	for _, c := range []struct{ threads, mebibytes int }{{1, 10}, {2, 16}, {4, 28}, {1, 28}} {
		if err := e.reserve(c.threads); err != nil {
			t.Fatal(err)
		}
		most, wipes := 0, network.Wipes()
		for i := 0; network.Wipes() == wipes; i++ {
			most = max(most, int(network.BoardRow(i%9, Pattern(i/9%Patterns))))
		}
		if spare := c.mebibytes<<20/rowBytes - tableRows - most; spare < 2 || spare > 3 {
			t.Errorf("%d threads left %d rows of %d MiB", c.threads, spare, c.mebibytes)
		}
	}
}
