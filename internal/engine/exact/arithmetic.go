package exact

import "math"

// exp is within 4% of eˣ for x from 0 to 35, and flat beyond. A guess needs no more.
func exp(x float32) float32 {
	const unit = 1 << 23
	return math.Float32frombits(uint32(min(max(int64(x*(unit*math.Log2E)), 0), 50*unit) + floatOne))
}

const softplusSteps = 16

// softplusTable is ln(1+eˣ)−max(x, 0) at the middle of each step of |x|.
var softplusTable = func() (table [128]float32) {
	for i := range table {
		table[i] = float32(math.Log1p(math.Exp(-(float64(i) + 0.5) / softplusSteps)))
	}
	return table
}()

// softplus is ln(1+eˣ).
func softplus(x float32) float32 {
	size := math.Float32frombits(math.Float32bits(x) &^ (1 << 31))
	return (x+size)/2 + softplusTable[min(uint(int(size*softplusSteps)), uint(len(softplusTable)-1))]
}

// larger and smaller are max and min for positive numbers, without the cost of caring about NaN.
func larger(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
}

func smaller(a, b float32) float32 { return math.Float32frombits(smallerBits(a, b)) }

func smallerBits(a, b float32) uint32 { return min(math.Float32bits(a), math.Float32bits(b)) }
