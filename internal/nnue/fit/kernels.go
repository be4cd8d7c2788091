package fit

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// matrix is a view whose strides make a transpose free.
type matrix struct {
	values            []float32
	rowStep, cellStep int
}

// tile is the side of the square that the vector code multiplies at a time.
// Every width, and the chunk, is a multiple of it.
const tile = 8

// multiplyAddPlain adds a (rows × inner) times b (inner × columns) to sums.
func multiplyAddPlain(sums []float32, a matrix, b []float32, rows, inner, columns int) {
	for row := range rows {
		out := sums[row*columns:][:columns]
		for k := range inner {
			factor := a.values[row*a.rowStep+k*a.cellStep]
			for column, value := range b[k*columns:][:columns] {
				out[column] += factor * value
			}
		}
	}
}

func sumRowsPlain(sum *[nnue.Lanes]float32, m Model, inputs []uint16) {
	clear(sum[:])
	for _, input := range inputs {
		for lane, weight := range m.row(int(input)) {
			sum[lane] += weight
		}
	}
}

func addToRowsPlain(m Model, inputs []uint16, change *[nnue.Lanes]float32) {
	for _, input := range inputs {
		row := m.row(int(input))
		for lane := range row {
			row[lane] += change[lane]
		}
	}
}

func descendPlain(weights, gradient, means, squares Model, step *adamStep) {
	for i := range weights {
		g := gradient[i] + step.floor
		gradient[i] = 0
		means[i] += step.meanShare * (g - means[i])
		squares[i] += step.squareShare * (g*g - squares[i])
		weights[i] = weights[i]*step.keep - step.size*means[i]/(float32(math.Sqrt(float64(squares[i])))+step.smallestDivisor)
	}
}
