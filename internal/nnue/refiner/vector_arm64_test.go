//go:build !purego

package refiner

import "testing"

func TestVectorCodeWithoutDotProducts(t *testing.T) {
	if !hasDotProducts {
		t.Skip("the other tests run that code on this processor")
	}
	hasDotProducts = false
	defer func() { hasDotProducts = true }()
	TestVectorAndPlainCodeGiveTheSameBits(t)
}
