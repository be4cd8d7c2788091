//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

//go:noescape
func updateAVX2(sum, before, added, removed *Row)

//go:noescape
func forwardAVX2(out *Output, head *Head, before, added, removed, forced *Row)

func update(sum, before, added, removed *Row) {
	if hasAVX2 {
		updateAVX2(sum, before, added, removed)
	} else {
		updatePlain(sum, before, added, removed)
	}
}

func forward(out *Output, head *Head, before, added, removed, forced *Row) {
	if hasAVX2 {
		forwardAVX2(out, head, before, added, removed, forced)
	} else {
		forwardPlain(out, head, before, added, removed, forced)
	}
}
