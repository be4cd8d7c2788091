//go:build !purego

package compact

import (
	"golang.org/x/sys/cpu"

	"github.com/uttt-analyze/uttt-analyze/game"
	"github.com/uttt-analyze/uttt-analyze/internal/nnue"
)

//go:noescape
func weighAVX2(all *choice, h *hunch, empty *[16]game.Mask, patterns *[16]nnue.Pattern)

func weigh(all *choice, h *hunch, empty *[16]game.Mask, patterns *[16]nnue.Pattern) {
	if cpu.X86.HasAVX2 {
		weighAVX2(all, h, empty, patterns)
		return
	}
	weighPlain(all, h, empty, patterns)
}
