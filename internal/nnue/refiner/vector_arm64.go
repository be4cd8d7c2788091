//go:build !purego

package refiner

import (
	"golang.org/x/sys/cpu"

	"github.com/uttt-analyze/uttt-analyze/game"
)

// Every arm64 processor has NEON. Every Mac's has dot products too, which take half the instructions.
var hasDotProducts = cpu.ARM64.HasASIMDDP

//go:noescape
func embed(p *Pass, position *Position, w *Weights)

//go:noescape
func listen(p *Pass, position *Position, t *Thresholds, boardsToo bool)

//go:noescape
func denseNEON(rows []row, whole *[2]Vector, d *Dense)

//go:noescape
func denseDot(rows []row, whole *[2]Vector, d *Dense)

//go:noescape
func correct(corrections []Correction, rows *[game.MaxPlies]row, w *Outputs)

func dense(rows []row, whole *[2]Vector, d *Dense) {
	if hasDotProducts {
		denseDot(rows, whole, d)
	} else {
		denseNEON(rows, whole, d)
	}
}
