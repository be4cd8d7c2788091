//go:build !purego

package refiner

import (
	"golang.org/x/sys/cpu"

	"github.com/uttt-analyze/uttt-analyze/game"
)

var (
	hasAVX2 = cpu.X86.HasAVX2
	hasVNNI = hasAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VNNI
)

//go:noescape
func embedAVX2(p *Pass, position *Position, w *Weights)

//go:noescape
func listenAVX2(p *Pass, position *Position, t *Thresholds, boardsToo bool)

//go:noescape
func denseAVX2(rows []row, whole *[2]Vector, d *Dense)

//go:noescape
func denseAVX512(rows []row, whole *[2]Vector, d *Dense)

//go:noescape
func correctAVX2(corrections []Correction, rows *[game.MaxPlies]row, w *Outputs)

func embed(p *Pass, position *Position, w *Weights) {
	if hasAVX2 {
		embedAVX2(p, position, w)
	} else {
		embedPlain(p, position, w)
	}
}

func listen(p *Pass, position *Position, t *Thresholds, boardsToo bool) {
	if hasAVX2 {
		listenAVX2(p, position, t, boardsToo)
	} else {
		listenPlain(p, position, t, boardsToo)
	}
}

func dense(rows []row, whole *[2]Vector, d *Dense) {
	switch {
	case hasVNNI:
		denseAVX512(rows, whole, d)
	case hasAVX2:
		denseAVX2(rows, whole, d)
	default:
		densePlain(rows, whole, d)
	}
}

func correct(corrections []Correction, rows *[game.MaxPlies]row, w *Outputs) {
	if hasAVX2 {
		correctAVX2(corrections, rows, w)
	} else {
		correctPlain(corrections, rows, w)
	}
}
