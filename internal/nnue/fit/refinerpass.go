package fit

import (
	"unsafe"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue/refiner"
)

// forks is the number of positions that go through a refiner's layers together.
const forks = tile

// A layer's vectors are the boards' rows, then each whole position's, then the sums of the lines.
const (
	boardRows    = 9 * forks
	firstWhole   = boardRows * rowVectors
	firstLine    = firstWhole + forks*wholeVectors
	layerVectors = firstLine + forks*len(refiner.Lines)
	moveRows     = forks * MovesOfAFork
)

func ownOf(fork, board int) int { return (fork*9 + board) * rowVectors }
func wholeOf(fork int) int      { return firstWhole + fork*wholeVectors }
func lineOf(fork, line int) int { return firstLine + fork*len(refiner.Lines) + line }

func flat(vectors []vector) []float32 { return unsafe.Slice(&vectors[0][0], len(vectors)*width) }
func vectorsOf(values []float32) []vector {
	return unsafe.Slice((*vector)(values), len(values)/width)
}

// refinerPass holds some forks' way through a refiner and back.
type refinerPass struct {
	objective         Objective
	weights, gradient refinerParts
	transposed        [refiner.Rounds + 1]struct{ row, whole []float32 }

	positions [forks]refiner.Position
	// messages starts with those to the whole positions.
	messages []message
	// moves lists each row of the last layer, and forkOf is its position.
	moves  []*LabelledMove
	forkOf [moveRows]int

	layers              [refiner.Rounds + 1][layerVectors]vector
	moveInputs          [moveRows * rowVectors]vector
	outputs, outputErrs [moveRows]outputs
	overflows           [refiner.Rounds + 1][boardRows]vector
	// sums is the outcome of the layer in hand, and the rest is scratch for its errors.
	sums, sumErrs [boardRows]vector
	wholeSums     [forks]vector
	errs          [layerVectors]vector
	moveErrs      [moveRows * rowVectors]vector
}

func newRefinerPass(weights, gradient RefinerModel, objective Objective) *refinerPass {
	p := &refinerPass{objective: objective, weights: weights.parts(), gradient: gradient.parts()}
	for i, l := range p.weights.layers {
		p.transposed[i].row, p.transposed[i].whole = make([]float32, len(l.row)), make([]float32, len(l.whole))
	}
	return p
}

// transpose must follow every change to the weights.
func (p *refinerPass) transpose() {
	for i, l := range p.weights.layers {
		transposeInto(p.transposed[i].row, l.row, width)
		transposeInto(p.transposed[i].whole, l.whole, width)
	}
}

// draw lists the forks' messages and moves.
func (p *refinerPass) draw(samples *[forks]Fork) {
	p.messages, p.moves = p.messages[:0], p.moves[:0]
	send := func(from, to, threshold int) {
		p.messages = append(p.messages, message{uint32(from), uint32(to), uint32(threshold)})
	}
	for row := range boardRows {
		send(row*rowVectors, wholeOf(row/9), boardThreshold)
	}
	for fork := range samples {
		samples[fork].Draw(&p.positions[fork])
		for board := range 9 {
			for target, cell := range &p.positions[fork].Boards[board].Cells {
				if cell != refiner.Taken && cell != refiner.Taken+refiner.Loop {
					send(ownOf(fork, target), ownOf(fork, board)+1, int(cell/refiner.CellStep))
				}
			}
		}
		for line, boards := range &refiner.Lines {
			for _, board := range boards {
				send(lineOf(fork, line), ownOf(fork, board)+2, lineThreshold)
			}
		}
		for i := range samples[fork].Count {
			p.forkOf[len(p.moves)], p.moves = fork, append(p.moves, &samples[fork].Moves[i])
		}
	}
}

// messagesOf leaves out the boards' in the moves' layer.
func (p *refinerPass) messagesOf(layer int) []message {
	if layer == refiner.Rounds {
		return p.messages[:boardRows]
	}
	return p.messages
}

func (p *refinerPass) paddedMoves() int { return (len(p.moves) + tile - 1) / tile * tile }

func (p *refinerPass) forward(samples *[forks]Fork) {
	p.draw(samples)
	traits := vectorsOf(p.weights.traits)
	for row := range p.sums {
		p.sums[row] = vector{}
		for _, trait := range &p.positions[row/9].Boards[row%9].Traits {
			add(&p.sums[row], &traits[trait])
		}
	}
	activate(flat(p.sums[:]), mostActivation, refiner.ActivationScale)
	for layer := range refiner.Rounds {
		p.listen(layer)
		for row := range p.sums {
			p.sums[row] = p.wholeSums[row/9]
		}
		p.dense(layer, p.layers[layer][:firstWhole])
	}
	p.listen(refiner.Rounds)
	for i, m := range p.moves {
		fork, row := p.forkOf[i], p.moveInputs[i*rowVectors:]
		row[0], row[1] = p.layers[refiner.Rounds][ownOf(fork, m.Move.Board())], p.layers[refiner.Rounds][ownOf(fork, m.Move.Cell())]
		var described refiner.Vector
		p.objective.describe(m, &described, &p.positions[fork])
		for channel, activation := range &described {
			row[2][channel] = float32(activation) * (1.0 / refiner.ActivationScale)
		}
		p.sums[i] = p.wholeSums[fork]
	}
	clear(p.sums[len(p.moves):])
	clear(p.moveInputs[len(p.moves)*rowVectors : p.paddedMoves()*rowVectors])
	p.dense(refiner.Rounds, p.moveInputs[:p.paddedMoves()*rowVectors])
	multiply(flatOutputs(&p.outputs), matrix{flat(p.sums[:]), width, 1}, p.weights.outputs, p.paddedMoves(), width, corrections)
}

func flatOutputs(rows *[moveRows]outputs) []float32 {
	return unsafe.Slice(&rows[0][0], moveRows*corrections)
}

// listen takes the boards' vectors from the sums, passes the layer's messages, and sets the whole positions' sums.
func (p *refinerPass) listen(layer int) {
	values, weights := p.layers[layer][:], &p.weights.layers[layer]
	clear(values)
	for row := range p.sums {
		values[row*rowVectors] = p.sums[row]
	}
	p.eachCopy(layer, func(from, to int) { add(&values[to], &values[from]) })
	hear(values, vectorsOf(weights.thresholds), p.messagesOf(layer))
	activate(flat(values[:firstLine]), mostActivation, refiner.ActivationScale)
	for fork := range p.wholeSums {
		p.wholeSums[fork] = vector(weights.biases)
	}
	multiplyAdd(flat(p.wholeSums[:]), matrix{flat(values[firstWhole:]), wholeVectors * width, 1}, weights.whole, forks, wholeVectors*width, width)
}

// eachCopy visits the ways in which a board's vector is taken as it is: into its lines, and as the forced board.
func (p *refinerPass) eachCopy(layer int, visit func(from, to int)) {
	for fork := range forks {
		if forced := p.positions[fork].Forced; forced != game.Free {
			visit(ownOf(fork, forced), wholeOf(fork)+1)
		}
		for line := 0; line < len(refiner.Lines) && layer < refiner.Rounds; line++ {
			for _, board := range &refiner.Lines[line] {
				visit(ownOf(fork, board), lineOf(fork, line))
			}
		}
	}
}

func (p *refinerPass) dense(layer int, inputs []vector) {
	rows := len(inputs) / rowVectors
	multiplyAdd(flat(p.sums[:]), matrix{flat(inputs), rowVectors * width, 1}, p.weights.layers[layer].row, rows, rowVectors*width, width)
	// A refiner's sums wrap at 16, and training would drift there.
	const safeSum, overflowWeight = 12, 0.002
	overflow(flat(p.overflows[layer][:rows]), flat(p.sums[:]), safeSum, overflowWeight)
	activate(flat(p.sums[:rows]), mostActivation, refiner.ActivationScale)
}

// backward follows forward, once the outputs' errors are set. It adds to the gradient.
func (p *refinerPass) backward() {
	padded := p.paddedMoves()
	clear(p.outputErrs[len(p.moves):])
	multiplyAdd(p.gradient.outputs, matrix{flat(p.sums[:]), 1, width}, flatOutputs(&p.outputErrs), width, padded, corrections)
	var transposed [corrections * width]float32
	transposeInto(transposed[:], p.weights.outputs, corrections)
	multiply(flat(p.sumErrs[:]), matrix{flatOutputs(&p.outputErrs), corrections, 1}, transposed[:], padded, corrections, width)
	gate(flat(p.sumErrs[:padded]), flat(p.sums[:]), mostActivation)

	p.denseBack(refiner.Rounds, p.moveInputs[:padded*rowVectors], p.moveErrs[:])
	clear(p.errs[:firstWhole])
	for i, m := range p.moves {
		fork := p.forkOf[i]
		add(&p.errs[ownOf(fork, m.Move.Board())], &p.moveErrs[i*rowVectors])
		add(&p.errs[ownOf(fork, m.Move.Cell())], &p.moveErrs[i*rowVectors+1])
		add(&p.wholeSums[fork], &p.sumErrs[i])
	}
	p.listenBack(refiner.Rounds)
	for layer := refiner.Rounds - 1; layer >= 0; layer-- {
		p.denseBack(layer, p.layers[layer][:firstWhole], p.errs[:])
		for row := range p.sumErrs {
			add(&p.wholeSums[row/9], &p.sumErrs[row])
		}
		p.listenBack(layer)
	}
	traits := vectorsOf(p.gradient.traits)
	for row := range p.sumErrs {
		for _, trait := range &p.positions[row/9].Boards[row%9].Traits {
			add(&traits[trait], &p.sumErrs[row])
		}
	}
}

// denseBack also clears the whole positions' sums, which are to gather their errors.
func (p *refinerPass) denseBack(layer int, inputs, inputErrs []vector) {
	rows, errs := len(inputs)/rowVectors, flat(p.sumErrs[:])
	for row := range rows {
		add(&p.sumErrs[row], &p.overflows[layer][row])
	}
	multiplyAdd(p.gradient.layers[layer].row, matrix{flat(inputs), 1, rowVectors * width}, errs, rowVectors*width, rows, width)
	multiply(flat(inputErrs), matrix{errs, width, 1}, p.transposed[layer].row, rows, width, rowVectors*width)
	clear(p.wholeSums[:])
}

// listenBack turns the errors of the rows and of the whole positions' sums into those of the sums before.
func (p *refinerPass) listenBack(layer int) {
	values, errs, gradient := p.layers[layer][:], p.errs[:], &p.gradient.layers[layer]
	for fork := range p.wholeSums {
		add((*vector)(gradient.biases), &p.wholeSums[fork])
	}
	multiplyAdd(gradient.whole, matrix{flat(values[firstWhole:]), 1, wholeVectors * width}, flat(p.wholeSums[:]), wholeVectors*width, forks, width)
	clear(errs[firstWhole:])
	multiplyAdd(flat(errs[firstWhole:]), matrix{flat(p.wholeSums[:]), width, 1}, p.transposed[layer].whole, forks, width, wholeVectors*width)
	gate(flat(errs[:firstLine]), flat(values), mostActivation)
	hearBack(values, vectorsOf(p.weights.layers[layer].thresholds), p.messagesOf(layer), errs, vectorsOf(gradient.thresholds))
	p.eachCopy(layer, func(from, to int) { add(&errs[from], &errs[to]) })
	for row := range p.sumErrs {
		p.sumErrs[row] = errs[row*rowVectors]
		gate(p.sumErrs[row][:], values[row*rowVectors][:], mostActivation)
	}
}
