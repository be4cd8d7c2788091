//go:build !amd64 || purego

package compact

import (
	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

func weigh(all *choice, h *hunch, empty *[16]game.Mask, patterns *[16]nnue.Pattern) {
	weighPlain(all, h, empty, patterns)
}
