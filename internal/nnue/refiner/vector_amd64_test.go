//go:build !purego

package refiner

import "testing"

func TestVectorCodeWithoutVNNI(t *testing.T) {
	if !hasVNNI {
		t.Skip("the other tests run the AVX2 code on this processor")
	}
	hasVNNI = false
	defer func() { hasVNNI = true }()
	TestVectorAndPlainCodeGiveTheSameBits(t)
}
