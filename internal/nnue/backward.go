package nnue

// These are the plain forms of the routines that a learner spends its time in. The AVX2 code gives the same bits.

const (
	// errorLimit keeps every sum within 32 bits.
	errorLimit    = 1<<12 - 1
	gradientScale = ErrorScale / 2
)

// backHead is a Head's weights by pair of outputs, input, and output within the pair.
type backHead struct {
	weights3 [Outputs / 2][Hidden2][2]int16
	weights2 [Hidden2 / 2][Hidden1][2]int16
	weights1 [Hidden1 / 2][Pairs][2]int16
}

func (b *backHead) transpose(h *Head) {
	for out := range Outputs {
		for in := range Hidden2 {
			b.weights3[out/2][in][out%2] = h.Weights3[in/2][out][in%2]
		}
	}
	for out := range Hidden2 {
		for in := range Hidden1 {
			b.weights2[out/2][in][out%2] = h.Weights2[in/2][out][in%2]
		}
	}
	for out := range Hidden1 {
		for in := range Pairs {
			b.weights1[out/2][in][out%2] = h.Weights1[in/2][out][in%2]
		}
	}
}

// backwardPlain carries errors back to the lanes, through an evaluation that forward has just
// made of them. It returns the gradient's sum of squares.
func backwardPlain(gradient *Row, head *backHead, errors *Errors, e *Evaluation, lanes *Row) (squares int32) {
	var hidden2 [Hidden2]int32
	for pair := range head.weights3 {
		accumulate(hidden2[:], head.weights3[pair][:], int32(errors[2*pair]), int32(errors[2*pair+1]))
	}
	passBack(hidden2[:], e.hidden2[:])
	var hidden1 [Hidden1]int32
	for pair := range head.weights2 {
		accumulate(hidden1[:], head.weights2[pair][:], hidden2[2*pair], hidden2[2*pair+1])
	}
	passBack(hidden1[:], e.hidden1[:])
	var products [Pairs]int32
	for pair := range head.weights1 {
		accumulate(products[:], head.weights1[pair][:], hidden1[2*pair], hidden1[2*pair+1])
	}
	for i, lane := range lanes {
		var slope int32
		if lane > 0 && lane < LaneScale {
			slope = roundedProduct(errorOf(products[i%Pairs]), clamped(lanes[i^Pairs])<<4)
		}
		gradient[i], squares = int16(slope), squares+slope*slope
	}
	return squares
}

func errorOf(sum int32) int32 { return min(max(sum>>weightShift, -errorLimit), errorLimit) }

// passBack turns sums into the errors of the units that were active.
func passBack(sums []int32, activations []int16) {
	for i, activation := range activations {
		if sums[i] = errorOf(sums[i]); activation == 0 {
			sums[i] = 0
		}
	}
}

// nudgePlain adds the gradient, times a factor out of 1<<15, to each of the rows.
func nudgePlain(baked []Row, rows *Rows, gradient *Row, factor int16) {
	for i, slope := range gradient {
		gradient[i] = int16(roundedProduct(int32(slope), int32(factor)))
	}
	for _, at := range rows {
		update(&baked[at], &baked[at], gradient, &baked[unbaked])
	}
}

// sumRowsPlain sets the sum to the first row plus some of the baked ones.
func sumRowsPlain(sum, first *Row, baked []Row, rows []uint32) {
	*sum = *first
	for _, at := range rows {
		update(sum, sum, &baked[at], &zeroRow)
	}
}

var zeroRow Row
