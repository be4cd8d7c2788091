package refiner

import (
	"encoding/binary"
	"math"
	"unsafe"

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

// accumulate does eight products in two multiplications. A word holds two outputs' weights, made unsigned, and every
// other byte of it times two inputs leaves the sums for those outputs in the second and the fourth quarter.
func accumulate(sums *[Width]int16, weights [][Width][4]int8, inputs []Vector) {
	const signs, evenBytes, sumQuarters, offset = 0x8080808080808080, 0x00ff00ff00ff00ff, 0xffff0000ffff0000, 128
	var pairs [Width / 2]uint64
	var total uint64
	for four := range weights {
		in, row := inputs[four/(Width/4)][four%(Width/4)*4:], (*[Width / 2][8]byte)(unsafe.Pointer(&weights[four]))
		a, b, c, d := uint64(in[0]), uint64(in[1]), uint64(in[2]), uint64(in[3])
		even, odd := a<<16|c, b<<16|d
		total += a + b + c + d
		for i := range pairs {
			w := binary.LittleEndian.Uint64(row[i][:]) ^ signs
			pairs[i] += (w&evenBytes)*even&sumQuarters + (w>>8&evenBytes)*odd&sumQuarters
		}
	}
	for i, pair := range pairs {
		sums[2*i] += int16(pair>>16 - offset*total)
		sums[2*i+1] += int16(pair>>48 - offset*total)
	}
}

func correctPlain(corrections []Correction, rows *[game.MaxPlies]row, w *Outputs) {
	for i := range corrections {
		var c Correction
		for channel, a := range &rows[i][own] {
			c.First, c.Second = c.First+int32(a)*int32(w.First[channel]), c.Second+int32(a)*int32(w.Second[channel])
		}
		corrections[i] = c
	}
}
