//go:build !purego

package fit

import (
	"golang.org/x/sys/cpu"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		multiplyAdd, sumRows, addToRows = multiplyAddAVX2, sumRowsAVX2, addToRowsAVX2
		clamp, gate, addProducts = clampAVX2, gateAVX2, addProductsAVX2
	}
}

func multiplyAddAVX2(sums []float32, a matrix, b []float32, rows, inner, columns int) {
	for row := 0; row < rows; row += tile {
		for column := 0; column < columns; column += tile {
			multiplyTile(&sums[row*columns+column], &a.values[row*a.rowStep], &b[column], a.rowStep, a.cellStep, inner, columns)
		}
	}
}

//go:noescape
func multiplyTile(sums, a, b *float32, rowStep, cellStep, inner, columns int)

//go:noescape
func sumRowsAVX2(sum *lanes, m Model, added, removed []uint16)

//go:noescape
func addToRowsAVX2(m Model, added, removed []uint16, change *lanes, factors *[nnue.Inputs]float32)

//go:noescape
func clampAVX2(clamped, sums []float32, limit float32)

//go:noescape
func gateAVX2(errs, clamped []float32, limit float32)

//go:noescape
func addProductsAVX2(sums, a, b []float32)
