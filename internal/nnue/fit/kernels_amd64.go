//go:build !purego

package fit

import (
	"golang.org/x/sys/cpu"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

var multiplyAdd, sumRows, addToRows, descend = multiplyAddPlain, sumRowsPlain, addToRowsPlain, descendPlain

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		multiplyAdd, sumRows, addToRows, descend = multiplyAddAVX2, sumRowsAVX2, addToRowsAVX2, descendAVX2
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
func sumRowsAVX2(sum *[nnue.Lanes]float32, m Model, inputs []uint16)

//go:noescape
func addToRowsAVX2(m Model, inputs []uint16, change *[nnue.Lanes]float32)

//go:noescape
func descendAVX2(weights, gradient, means, squares Model, step *adamStep)
