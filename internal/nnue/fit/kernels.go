package fit

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

// These are replaced by vector code where there is some.
var (
	multiplyAdd, sumRows, addToRows = multiplyAddPlain, sumRowsPlain, addToRowsPlain
	clamp, gate, addProducts        = clampPlain, gatePlain, addProductsPlain
	activate, overflow              = activatePlain, overflowPlain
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

// lanes is the first layer of one sample.
type lanes = [nnue.Lanes]float32

// sumRowsPlain adds some rows to the sum, and takes others from it.
func sumRowsPlain(sum *lanes, m Model, added, removed []uint16) {
	for sign, inputs := range [...][]uint16{added, removed} {
		for _, input := range inputs {
			for lane, weight := range m.row(int(input)) {
				sum[lane] += float32(1-2*sign) * weight
			}
		}
	}
}

// addToRowsPlain adds a change, times each row's factor, to some rows, and takes it from others.
func addToRowsPlain(m Model, added, removed []uint16, change *lanes, factors *[nnue.Inputs]float32) {
	for sign, inputs := range [...][]uint16{added, removed} {
		for _, input := range inputs {
			row := m.row(int(input))
			for lane := range row {
				row[lane] += float32(1-2*sign) * factors[input] * change[lane]
			}
		}
	}
}

func clampPlain(clamped, sums []float32, limit float32) {
	for i := range clamped {
		clamped[i] = min(max(sums[i], 0), limit)
	}
}

// gatePlain passes errors back through clamp, given what that returned.
func gatePlain(errs, clamped []float32, limit float32) {
	for i := range errs {
		if clamped[i] <= 0 || clamped[i] >= limit {
			errs[i] = 0
		}
	}
}

func addProductsPlain(sums, a, b []float32) {
	for i := range sums {
		sums[i] += a[i] * b[i]
	}
}

func multiply(products []float32, a matrix, b []float32, rows, inner, columns int) {
	clear(products[:rows*columns])
	multiplyAdd(products, a, b, rows, inner, columns)
}

func transposeInto(to, from []float32, columns int) {
	rows := len(from) / columns
	for row := range rows {
		for column, value := range from[row*columns:][:columns] {
			to[column*rows+row] = value
		}
	}
}

func dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// activatePlain turns sums into activations, rounded down as a refiner's are.
func activatePlain(sums []float32, limit, scale float32) {
	for i, sum := range sums {
		sums[i] = float32(math.Floor(float64(min(max(sum, 0), limit)*scale))) / scale
	}
}

// overflowPlain sets errors that draw sums back to within a limit, either way.
func overflowPlain(errs, sums []float32, limit, weight float32) {
	for i := range errs {
		errs[i] = (sums[i] - min(max(sums[i], -limit), limit)) * weight
	}
}
