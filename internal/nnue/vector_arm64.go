//go:build !purego

package nnue

// Every arm64 processor has NEON, so there is nothing to choose at run time.

// The assembly keeps a layer's sums in registers and the nonzero products in one
// 64-bit mask. These lines stop the build at a shape that it does not fit.
var (
	_ [32][16][8]struct{} = [Hidden1][Hidden2][Outputs]struct{}{}
	_ [0]struct{}         = [Pairs%32 + Pairs/129]struct{}{}
)

//go:noescape
func update(sum, before, added, removed *Row)

// forward needs a batch that is not empty.
//
//go:noescape
func forward(batch []Evaluation, head *Head, before *Row, rows []Row)
