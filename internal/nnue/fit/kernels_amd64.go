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
		add, hear, hearBack = addAVX2, hearAVX2, hearBackAVX2
		activate, overflow = activateAVX2, overflowAVX2
	}
}

func multiplyAddAVX2(sums []float32, a matrix, b []float32, rows, inner, columns int) {
	multiplyTile, width := multiplyTileAVX2, tile
	if cpu.X86.HasAVX512F && columns%(4*tile) == 0 {
		multiplyTile, width = multiplyFourTilesAVX512, 4*tile
	}
	for row := 0; row < rows; row += tile {
		for column := 0; column < columns; column += width {
			multiplyTile(&sums[row*columns+column], &a.values[row*a.rowStep], &b[column], a.rowStep, a.cellStep, inner, columns)
		}
	}
}

//go:noescape
func multiplyTileAVX2(sums, a, b *float32, rowStep, cellStep, inner, columns int)

// multiplyFourTilesAVX512 gives the same bits.
//
//go:noescape
func multiplyFourTilesAVX512(sums, a, b *float32, rowStep, cellStep, inner, columns int)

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

//go:noescape
func activateAVX2(sums []float32, limit, scale float32)

//go:noescape
func overflowAVX2(errs, sums []float32, limit, weight float32)

//go:noescape
func addAVX2(sum, v *vector)

//go:noescape
func hearAVX2(values, thresholds []vector, messages []message)

//go:noescape
func hearBackAVX2(values, thresholds []vector, messages []message, errs, thresholdErrs []vector)
