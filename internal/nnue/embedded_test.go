package nnue

import (
	"errors"
	"testing"
)

func TestANetworkThatCannotLoadIsAnError(t *testing.T) {
	if err := Reserve(); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{"empty": nil, "cut short": valueOpen[:len(valueOpen)-1], "of another kind": valueOpen[1:]} {
		broken := lazily(file, shutRows)
		if err := reserveAll(values[0], broken); !errors.Is(err, ErrNotLoaded) {
			t.Errorf("a file that is %s gave %v", name, err)
		}
		if err := reserveAll(lazily(valueShut, shutRows).refinedBy(file)); !errors.Is(err, ErrNotLoaded) {
			t.Errorf("a refiner that is %s gave %v", name, err)
		}
		func() {
			defer func() { _ = recover() }()
			t.Errorf("a file that is %s gave the network %p", name, broken.network())
		}()
	}
}
