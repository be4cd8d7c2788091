package refiner

import (
	"math"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// These are the plain forms of the vector routines, and give the same bits.

func embedPlain(p *Pass, position *Position, w *Weights) {
	for board := range p.boards {
		for channel := range Width {
			sum := 0
			for _, trait := range position.Boards[board].Traits {
				sum = min(max(sum+int(w.Traits[trait][channel]), math.MinInt8), math.MaxInt8)
			}
			p.boards[board][own][channel] = uint8(max(sum, 0))
		}
	}
}

// Lines lists the boards of each big line.
var Lines = [8][3]int{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}

// ear keeps the loudest message in half of the channels, as minimax would, and counts in the others.
type ear [Width]int

func (e *ear) hear(message, threshold *Vector) {
	for i := range Width / 2 {
		e[i] = max(e[i], int(message[i])-int(threshold[i]))
		e[i+Width/2] += max(int(message[i+Width/2])-int(threshold[i+Width/2]), 0)
	}
}

func (e *ear) heard() (v Vector) {
	for i := range Width / 2 {
		v[i], v[i+Width/2] = uint8(min(e[i], MaxActivation)), uint8(min(e[i+Width/2]/2, MaxActivation))
	}
	return v
}

// listenPlain sets what the whole position hears, and what the boards do if they are to.
func listenPlain(p *Pass, position *Position, t *Thresholds, boardsToo bool) {
	var whole ear
	for board := range p.boards {
		whole.hear(&p.boards[board][own], &t.Board)
	}
	if p.whole[0] = whole.heard(); !boardsToo {
		return
	}
	var lines [9]ear
	for _, line := range Lines {
		var sum Vector
		for _, board := range line {
			for i, a := range &p.boards[board][own] {
				sum[i] += min(a, math.MaxUint8-sum[i])
			}
		}
		for _, board := range line {
			lines[board].hear(&sum, &t.Line)
		}
	}
	for board := range p.boards {
		var targets ear
		for target, cell := range position.Boards[board].Cells {
			targets.hear(&p.boards[target][own], &t.Cells[cell/CellStep])
		}
		p.boards[board][fromTargets], p.boards[board][fromLines] = targets.heard(), lines[board].heard()
	}
}

// densePlain gives each row a new vector of its own. Sums wrap at 16 bits,
// which is four times the range of an activation.
func densePlain(rows []row, whole *[2]Vector, d *Dense) {
	start := d.Biases
	accumulate(&start, d.Whole[:], whole[:])
	for i := range rows {
		sums := start
		accumulate(&sums, d.Row[:], rows[i][:])
		for out, sum := range sums {
			rows[i][own][out] = uint8(min(max(sum>>weightShift, 0), MaxActivation))
		}
	}
}

func accumulate(sums *[Width]int16, weights [][Width][4]int8, inputs []Vector) {
	for four := range weights {
		in := inputs[four/(Width/4)][four%(Width/4)*4:]
		a, b, c, d := int16(in[0]), int16(in[1]), int16(in[2]), int16(in[3])
		for out := range sums {
			w := &weights[four][out]
			sums[out] += a*int16(w[0]) + b*int16(w[1]) + c*int16(w[2]) + d*int16(w[3])
		}
	}
}

func correctPlain(corrections []Correction, rows *[game.MaxPlies]row, w *Weights) {
	for i := range corrections {
		var c Correction
		for channel, a := range &rows[i][own] {
			c.Score, c.Doubt = c.Score+int32(a)*int32(w.Score[channel]), c.Doubt+int32(a)*int32(w.Doubt[channel])
		}
		corrections[i] = c
	}
}
