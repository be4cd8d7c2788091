package nnue

// These are the plain forms of the vector routines, and give the same bits.

// updatePlain is the plain code's only way to the rows of a Copy, which threads share without locks.
//
//go:norace
func updatePlain(sum, before, added, removed *Row) {
	for lane := range sum {
		sum[lane] = before[lane] + added[lane] - removed[lane]
	}
}

func forwardPlain(batch []Evaluation, head *Head, before *Row, rows []Row) {
	for i := range batch {
		e := &batch[i]
		var lanes Row
		updatePlain(&lanes, before, &rows[e.added[0]], &rows[e.removed])
		for _, at := range e.added[1:] {
			updatePlain(&lanes, &lanes, &rows[at], &rows[unbaked])
		}
		headPlain(e, head, &lanes)
	}
}

func headPlain(e *Evaluation, head *Head, lanes *Row) {
	var products [Pairs]int32
	for i := range products {
		products[i] = roundedProduct(clamped(lanes[i])<<4, clamped(lanes[i+Pairs]))
	}

	hidden1 := head.Biases1
	for pair := range head.Weights1 {
		accumulate(hidden1[:], head.Weights1[pair][:], products[2*pair], products[2*pair+1])
	}
	activate(e.hidden1[:], hidden1[:])
	hidden2 := head.Biases2
	for pair := range head.Weights2 {
		accumulate(hidden2[:], head.Weights2[pair][:], int32(e.hidden1[2*pair]), int32(e.hidden1[2*pair+1]))
	}
	activate(e.hidden2[:], hidden2[:])
	e.Output = head.Biases3
	for pair := range head.Weights3 {
		accumulate(e.Output[:], head.Weights3[pair][:], int32(e.hidden2[2*pair]), int32(e.hidden2[2*pair+1]))
	}
}

func clamped(lane int16) int32 { return int32(min(max(lane, 0), LaneScale)) }

func roundedProduct(a, b int32) int32 { return (a*b + 1<<14) >> 15 }

func accumulate(sums []int32, weights [][2]int16, first, second int32) {
	if first|second == 0 {
		return
	}
	for i, w := range weights[:len(sums)] {
		sums[i] += first*int32(w[0]) + second*int32(w[1])
	}
}

func activate(activations []int16, sums []int32) {
	for i, sum := range sums {
		activations[i] = int16(min(max(sum>>weightShift, 0), activationLimit))
	}
}
