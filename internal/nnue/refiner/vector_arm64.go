//go:build !purego

package refiner

import "github.com/uttt-analyze/uttt-analyze/game"

//go:noescape
func embed(p *Pass, position *Position, w *Weights)

//go:noescape
func listen(p *Pass, position *Position, t *Thresholds, boardsToo bool)

//go:noescape
func dense(rows []row, whole *[2]Vector, d *Dense)

//go:noescape
func correct(corrections []Correction, rows *[game.MaxPlies]row, w *Weights)
