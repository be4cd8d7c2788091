//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

var (
	hasAVX2 = cpu.X86.HasAVX2
	hasVNNI = hasAVX2 && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VNNI
)

//go:noescape
func updateAVX2(sum, before, added, removed *Row)

//go:noescape
func forwardAVX2(batch []Evaluation, head *Head, before *Row, rows []Row)

//go:noescape
func updateAVX512(sum, before, added, removed *Row)

//go:noescape
func forwardAVX512(batch []Evaluation, head *Head, before *Row, rows []Row)

func update(sum, before, added, removed *Row) {
	switch {
	case hasVNNI:
		updateAVX512(sum, before, added, removed)
	case hasAVX2:
		updateAVX2(sum, before, added, removed)
	default:
		updatePlain(sum, before, added, removed)
	}
}

func forward(batch []Evaluation, head *Head, before *Row, rows []Row) {
	switch {
	case hasVNNI:
		forwardAVX512(batch, head, before, rows)
	case hasAVX2:
		forwardAVX2(batch, head, before, rows)
	default:
		forwardPlain(batch, head, before, rows)
	}
}
