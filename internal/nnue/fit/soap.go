package fit

import "math"

// soap fits one matrix by Adam in the eigenvectors of its gradients (Vyas and others, 2024, arXiv 2409.11321).
// A refiner's activations are all positive and much alike, and plain Adam takes several times as long on them.
type soap struct {
	weights, gradient []float32
	// inputs has no vectors where there are too many rows.
	inputs, outputs basis
	means, squares  []float32
	scratch         [2][]float32
	// share is this matrix's of the learning rate.
	share float32
	steps int
}

func newSoap(weights, gradient []float32, share float32) *soap {
	const columns, mostRows = width, 200
	rows, empty := len(weights)/columns, func() []float32 { return make([]float32, len(weights)) }
	s := &soap{weights, gradient, basis{size: rows}, newBasis(columns), empty(), empty(), [2][]float32{empty(), empty()}, share, 0}
	if rows <= mostRows {
		s.inputs = newBasis(rows)
	}
	return s
}

// step moves the weights against the gradient, and clears the gradient.
func (s *soap) step(rate float32) {
	const meanShare, squareShare, floor = 0.07, 0.01, 1e-6
	const earlySteps, observeEvery, turnEvery = 20, 4, 40
	rows, columns := s.inputs.size, s.outputs.size
	if s.steps++; s.steps < earlySteps || s.steps%observeEvery == 0 {
		s.outputs.observe(s.gradient, rows)
		if s.inputs.vectors != nil {
			transposeInto(s.scratch[0], s.gradient, columns)
			s.inputs.observe(s.scratch[0], columns)
		}
	}
	if s.steps < earlySteps || s.steps%turnEvery == 0 {
		s.inputs.turn()
		s.outputs.turn()
	}
	turned := s.rotate(s.gradient, s.inputs.vectors, s.outputs.transposed)
	for i, g := range turned {
		// The floor keeps the moments of unused rows out of the slow denormal range.
		g += floor * floor
		s.means[i] += meanShare * (g - s.means[i])
		s.squares[i] += squareShare * (g*g - s.squares[i])
		s.gradient[i] = s.means[i] / (float32(math.Sqrt(float64(s.squares[i]))) + floor)
	}
	for i, change := range s.rotate(s.gradient, s.inputs.transposed, s.outputs.vectors) {
		s.weights[i] -= rate * s.share * change
	}
	clear(s.gradient)
}

// rotate returns left × values × right, where no left stands for the identity.
func (s *soap) rotate(values, left, right []float32) []float32 {
	rows, columns := s.inputs.size, s.outputs.size
	if left != nil {
		multiply(s.scratch[0], matrix{left, rows, 1}, values, rows, rows, columns)
		values = s.scratch[0]
	}
	multiply(s.scratch[1], matrix{values, columns, 1}, right, rows, columns, columns)
	return s.scratch[1]
}

// basis follows the eigenvectors of a covariance that drifts. They are the rows of vectors.
type basis struct {
	size                            int
	covariance, vectors, transposed []float32
}

func newBasis(size int) basis {
	b := basis{size, make([]float32, size*size), make([]float32, size*size), make([]float32, size*size)}
	for i := range size {
		b.vectors[i*size+i], b.transposed[i*size+i] = 1, 1
	}
	return b
}

// observe takes in so many rows.
func (b *basis) observe(values []float32, rows int) {
	const kept, floor = 0.98, 1e-20
	for i := range b.covariance {
		b.covariance[i] = kept*b.covariance[i] + floor
	}
	multiplyAdd(b.covariance, matrix{values, 1, b.size}, values, b.size, rows, b.size)
}

// turn is one step of orthogonal iteration. Unlike a fresh decomposition, it keeps
// each vector's place and sign, and so the meaning of the moments.
func (b *basis) turn() {
	// The shift keeps a vector that the covariance has nothing of.
	const shift = 1e-6
	if b.vectors == nil {
		return
	}
	n, next := b.size, b.transposed
	var trace float32
	for i := range n {
		trace += b.covariance[i*n+i]
	}
	multiply(next, matrix{b.vectors, n, 1}, b.covariance, n, n, n)
	for i := range n {
		v := b.vectors[i*n:][:n]
		for k := range v {
			v[k] = next[i*n+k]/trace + shift*v[k]
		}
		// Rounding leaves too much of the earlier vectors after one pass.
		for j := range 2 * i {
			earlier := b.vectors[j%i*n:][:n]
			along := dot(v, earlier)
			for k := range v {
				v[k] -= along * earlier[k]
			}
		}
		length := float32(math.Sqrt(float64(dot(v, v))))
		for k := range v {
			v[k] /= length
		}
	}
	transposeInto(b.transposed, b.vectors, n)
}
