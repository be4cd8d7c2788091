//go:build !purego

package nnue

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

//go:noescape
func updateAVX2(sum, before, added, removed *Row)

//go:noescape
func forwardAVX2(batch []Evaluation, head *Head, before *Row, rows []Row)

func update(sum, before, added, removed *Row) {
	if hasAVX2 {
		updateAVX2(sum, before, added, removed)
	} else {
		updatePlain(sum, before, added, removed)
	}
}

func forward(batch []Evaluation, head *Head, before *Row, rows []Row) {
	if hasAVX2 {
		forwardAVX2(batch, head, before, rows)
	} else {
		forwardPlain(batch, head, before, rows)
	}
}
